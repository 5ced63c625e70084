"""The model that a command calls, in this process or on a server."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

import phrasemill
from phrasemill.api import Api
from phrasemill.cli.terminal import print_json
from phrasemill_core.errors import InvalidArgumentError, PhrasemillError
from phrasemill_core.model_folder import Kind
from phrasemill_handlers.outcomes import to_json

BUNDLED = {"generator": "e2e", "compressor": "news"}


def _option(metavar: str, help_text: str) -> Any:
    return typer.Option(metavar=metavar, help=help_text, show_default=False)


@dataclass(frozen=True)
class Target:
    model: Annotated[
        str, _option("NAME_OR_FOLDER", "A bundle's folder, a bundled model, or one on --server.")
    ] = ""
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole reply as JSON.")] = False
    server: Annotated[str | None, _option("HOST:PORT", "Call this server's gRPC port.")] = None
    api_key: Annotated[
        str | None,
        typer.Option(metavar="KEY", envvar="PHRASEMILL_API_KEY", help="The server's API key."),
    ] = None
    tls: Annotated[
        bool, typer.Option("--tls", help="Use TLS, trusting the system's authorities.")
    ] = False
    tls_ca: Annotated[Path | None, _option("FILE", "Use TLS, trusting this authority.")] = None
    tls_cert: Annotated[Path | None, _option("FILE", "Your certificate, for mutual TLS.")] = None
    tls_key: Annotated[Path | None, _option("FILE", "That certificate's private key.")] = None

    @property
    def model_name(self) -> str:
        """A request's `model`. In this process only one is loaded."""
        return "" if self.server is None else self.model

    @contextmanager
    def open(self, kind: Kind) -> Iterator[Api]:
        if self.server is None:
            if self.tls or self.tls_ca or self.tls_cert or self.tls_key:
                raise InvalidArgumentError("the --tls options need --server", field="server")
            yield phrasemill.load(self.model or BUNDLED[kind])
            return
        with phrasemill.Client(
            self.server,
            api_key=self.api_key,
            tls=self.tls,
            tls_ca=self.tls_ca,
            tls_cert=self.tls_cert,
            tls_key=self.tls_key,
        ) as client:
            yield client


def with_target(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the fields of `Target` as options, in place of its first parameter."""
    _, *own = inspect.signature(command).parameters.values()
    shared = inspect.signature(Target).parameters

    @wraps(command)
    def run(**options: Any) -> None:
        target = Target(**{name: options.pop(name) for name in shared})
        try:
            command(target, **options)
        except PhrasemillError as error:
            if target.as_json:
                print_json(to_json(error))
            raise

    parameters = [*own, *shared.values()]
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
