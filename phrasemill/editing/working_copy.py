"""A bundle's `templates.yaml` as it is being edited: its versions, and saving one."""

import codecs
import os
import re
import shutil
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from phrasemill.editing.document import Document
from phrasemill.store import StoredModel
from phrasemill_core.errors import FailedPreconditionError, InvalidArgumentError, PhrasemillError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import Request
from phrasemill_core.model_folder import EDITOR_FILE, MANIFEST, SETTINGS, read_json
from phrasemill_core.safe_files import replacing
from phrasemill_handlers.generate.yaml_nodes import BadFileError, Mistake
from phrasemill_handlers.handler import Handler, HandlerOptions, load_handler


@dataclass(eq=False)
class Version:
    """A text of the file, and either the generator that it makes or its mistakes."""

    document: Document
    handler: Handler | None = None
    mistakes: list[Mistake] = field(default_factory=list)

    @cached_property
    def model(self) -> pb.Model:
        return self._loaded().describe()

    def answers(self, requests: list[Any]) -> list[Any]:
        return self._loaded().handle(requests)

    def answer(self, request: Request) -> Any:
        (outcome,) = self.answers([request])
        if isinstance(outcome, PhrasemillError):
            raise outcome
        return outcome

    def _loaded(self) -> Handler:
        if self.handler is None:
            raise FailedPreconditionError(f"{EDITOR_FILE} has mistakes", "BAD_TEMPLATES_FILE")
        return self.handler


class WorkingCopy:
    saved: Version
    current: Version
    # The manifest and the file, as they were read or last written.
    _on_disk: tuple[bytes, bytes]

    def __init__(self, bundle: Path, scratch: Path) -> None:
        self._bundle, self._folder = bundle, scratch / "bundle"
        self._earlier: list[str] = []
        self._later: list[str] = []
        self._open()

    @property
    def is_saved(self) -> bool:
        return self.current is self.saved

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._later)

    def load(self, document: Document) -> Version:
        """Tries a text out, in a copy of the bundle."""
        if document.text == self.saved.document.text:
            return self.saved
        return self._load(document)

    def adopt(self, version: Version) -> None:
        if version.document.text != self.current.document.text:
            self._earlier.append(self.current.document.text)
            self._later.clear()
            self.current = version

    def undo(self) -> None:
        self._step(self._earlier, self._later)

    def redo(self) -> None:
        self._step(self._later, self._earlier)

    def reopen(self) -> None:
        """Takes up the bundle as it is now. Undo brings back the text that this replaces."""
        text = self.current.document.text
        self._open()
        if text != self.current.document.text:
            self._earlier.append(text)
            self._later.clear()

    def save(self) -> None:
        if self.current.mistakes:
            raise FailedPreconditionError(f"{EDITOR_FILE} has mistakes", "BAD_TEMPLATES_FILE")
        manifest, old = self._on_disk
        text = self.current.document.text
        content = (text.replace("\n", "\r\n") if "\r\n" in _decoded(old) else text).encode()
        content = codecs.BOM_UTF8 * old.startswith(codecs.BOM_UTF8) + content
        self._check_unchanged()
        with replacing(self._bundle / EDITOR_FILE) as staging:
            with staging.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            # Waiting for the disk takes long enough for another program to save.
            self._check_unchanged()
        self._on_disk, self.saved = (manifest, content), self.current

    def _check_unchanged(self) -> None:
        if _editable_files(self._bundle) != self._on_disk:
            raise FailedPreconditionError(f"{self._bundle} has changed meanwhile", "FILE_CHANGED")

    def _open(self) -> None:
        stored = StoredModel.at(self._bundle)
        if stored.manifest.kind != "generator" or not stored.manifest.runs_on("onnx"):
            raise InvalidArgumentError(
                f"{self._bundle} is not a generator's bundle with ONNX graphs, or one from init"
            )
        shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir()
        for name in (MANIFEST, *stored.manifest.checksums):
            shutil.copyfile(self._bundle / name, self._folder / name)
        on_disk = _editable_files(self._bundle)
        # The columns of the table that `init` read, said or not.
        self.table_columns = list(read_json(self._folder / SETTINGS).get("record_types", ()))
        self.has_learned = stored.manifest.has_network
        text = re.sub("\r\n?", "\n", _decoded(on_disk[1]))
        self.saved = self.current = self._load(Document(text))
        self._on_disk = on_disk

    def _load(self, document: Document) -> Version:
        # What was no UTF-8 stays so, for the generator to refuse.
        (self._folder / EDITOR_FILE).write_bytes(document.text.encode(errors="surrogatepass"))
        try:
            return Version(document, load_handler(self._folder, HandlerOptions()))
        except BadFileError as error:
            return Version(document, mistakes=error.mistakes)

    def _step(self, source: list[str], target: list[str]) -> None:
        if source:
            target.append(self.current.document.text)
            self.current = self.load(Document(source.pop()))


def _editable_files(bundle: Path) -> tuple[bytes, bytes]:
    manifest, rules = (
        path.read_bytes() if path.is_file() else b""
        for path in (bundle / MANIFEST, bundle / EDITOR_FILE)
    )
    return manifest, rules


def _decoded(content: bytes) -> str:
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return content.decode("utf-16" if is_wide else "utf-8-sig", "surrogateescape")
