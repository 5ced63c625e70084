"""A model store: a folder of bundles, each named by its folder, with a default of each kind."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from phrasemill_core.bundled import borrows_judge, bundled_store
from phrasemill_core.errors import FailedPreconditionError, InvalidArgumentError, NotFoundError
from phrasemill_core.extras import require_extra
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.model_folder import MANIFEST, Kind, Manifest, read_manifest

KINDS: tuple[Kind, ...] = ("generator", "compressor")


@dataclass(frozen=True)
class StoredModel:
    name: str
    folder: Path
    manifest: Manifest

    @classmethod
    def at(cls, folder: Path) -> "StoredModel":
        # Not resolve(): a link is named by the link, and "." by the working folder.
        name = Path(os.path.normpath(folder.absolute())).name
        return cls(name, folder, read_manifest(folder, verify=False))


class Store:
    def __init__(
        self, models: Iterable[StoredModel], defaults: Mapping[Kind, str | None] | None = None
    ) -> None:
        self.models = {model.name: model for model in models}
        self._defaults: dict[Kind | None, StoredModel] = {}
        for kind in KINDS:
            names = self.names(kind)
            if chosen := (defaults or {}).get(kind):
                self._defaults[kind] = self.resolve(chosen, kind)
            elif len(names) == 1:
                self._defaults[kind] = self.models[names[0]]
            elif names:
                raise FailedPreconditionError(
                    f"the store has several {kind}s ({', '.join(names)}): "
                    f"name the default with --default-{kind}",
                    "NO_DEFAULT",
                )

    def names(self, kind: Kind | None) -> list[str]:
        return [name for name, model in self.models.items() if model.manifest.kind == kind]

    def resolve(self, name: str, kind: Kind | None) -> StoredModel:
        """Looks up a request's `model`, which is a name and never touches the file system."""
        model = self.models.get(name) if name else self._defaults.get(kind)
        if model is not None and model.manifest.kind == kind:
            return model
        if model is not None:
            raise InvalidArgumentError(
                f"model {name} is a {model.manifest.kind}, and this call needs a {kind}",
                "WRONG_KIND",
                field="model",
            )
        problem = f"no {kind} is named {name[:100]!r}" if name else f"no {kind} is loaded"
        loaded = ", ".join(f"{each.name} ({each.manifest.kind})" for each in self.models.values())
        raise NotFoundError(f"{problem}; the models are {loaded}", "UNKNOWN_MODEL", field="model")

    def listing(self, descriptions: Mapping[str, pb.Model]) -> pb.ListModelsResponse:
        """Adds what the store knows to what each model says of itself."""
        listing = pb.ListModelsResponse()
        for name, model in self.models.items():
            entry = listing.models.add()
            entry.CopyFrom(descriptions[name])
            entry.name = name
            entry.is_default = self._defaults[model.manifest.kind] is model
        return listing


def read_store(folder: Path) -> list[StoredModel]:
    """The bundles of a store. Files, and what volumes and exports leave about, are skipped."""
    if not folder.is_dir():
        raise NotFoundError(f"the model store {folder} is not a folder", "UNKNOWN_MODEL")
    if (folder / MANIFEST).is_file():
        return [StoredModel.at(folder)]
    models = [
        StoredModel.at(entry)
        for entry in sorted(folder.iterdir())
        if not entry.name.startswith(".") and entry.name != "lost+found" and entry.is_dir()
    ]
    if not models:
        raise NotFoundError(f"the model store {folder} holds no bundle", "UNKNOWN_MODEL")
    return models


def find_model(name_or_folder: str | os.PathLike[str]) -> Path:
    """The folder of a model on disk or, failing that, of the bundled model of that name."""
    folder = Path(name_or_folder)
    if (folder / MANIFEST).is_file():
        return folder
    bundled = {model.name: model.folder for model in read_store(bundled_store())}
    if str(name_or_folder) not in bundled:
        raise NotFoundError(
            f"{name_or_folder} is neither a folder with a {MANIFEST} "
            f"nor a bundled model ({', '.join(bundled)})",
            "UNKNOWN_MODEL",
            field="model",
        )
    return bundled[str(name_or_folder)]


def lacks_torchscript(model: StoredModel, runtime: str) -> bool:
    # The bundled judge has only an ONNX graph.
    is_whole = model.manifest.runs_on(runtime) and not borrows_judge(model.manifest)
    return runtime == "torchscript" and not is_whole


def export_torchscript(folder: Path, out: Path) -> None:
    """Bundles carry ONNX graphs; TorchScript ones are made from the weights when asked for."""
    require_extra("train", "torch")
    from phrasemill_export.bundle import export_bundle

    export_bundle(folder, out, ["torchscript"])
