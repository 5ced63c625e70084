"""Assembles the commands, and turns what they raise into one line."""

import inspect
import io
import os
import signal
import sys
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from phrasemill.cli.terminal import print_note
from phrasemill_core.errors import PhrasemillError
from phrasemill_core.extras import require_extra

# Each command's module in this package, and its function.
COMMANDS = {
    "init": ("init", "init"),
    "edit": ("edit", "edit"),
    "generate": ("generate", "generate"),
    "compress": ("compress", "compress"),
    "templates list": ("templates", "list_templates"),
    "templates show": ("templates", "show_template"),
    "templates from-example": ("templates", "template_from_example"),
    "train compressor": ("train_compressor", "train_compressor"),
    "train generator": ("train_generator", "train_generator"),
    "export": ("export", "export"),
    "evaluate": ("evaluate", "evaluate"),
    "serve": ("serve", "serve"),
    "loadtest": ("loadtest", "loadtest"),
}

GROUPS = {
    "templates": """Lists, shows and finds a generator's templates.

Example:
  phrasemill templates list --type name --type eatType""",
    "train": """Trains a generator or a compressor on your own text.

Example:
  phrasemill train generator catalogue.csv --out checkpoint""",
}

_EXTRAS = {
    "matplotlib": "plot",
    "onnx": "train",
    "onnxruntime": "cpu",
    "pycocoevalcap": "eval",
    "rouge_score": "eval",
    "sacrebleu": "eval",
    "torch": "train",
    "transformers": "train",
    "ts": "torchserve",
}


def main() -> None:
    # Otherwise each export of a compressor prints harmless warnings from inside torch.
    os.environ.setdefault("TORCH_CPP_LOG_LEVEL", "ERROR")
    # Threads that spin while they wait take the cores from those that they wait for.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Unwinds as Ctrl-C does, so that what was half written is removed.
    on_sigterm = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            build_app(sys.argv[1] if sys.argv[1:] else "")(prog_name="phrasemill")
        except ModuleNotFoundError as error:
            module = (error.name or "").partition(".")[0]
            if module in _EXTRAS:
                require_extra(_EXTRAS[module], module)
            raise
    except PhrasemillError as error:
        _fail(error.message)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    finally:
        signal.signal(signal.SIGTERM, on_sigterm)


def build_app(first_word: str) -> typer.Typer:
    """Imports only the commands that `first_word` can lead to, which keeps start-up short."""
    app = _plain_app()
    app.callback(help=_keep_examples(inspect.getdoc(_root) or ""))(_root)
    groups = {"": app}
    named = [path for path in COMMANDS if path.split()[0] == first_word]
    for path in named or COMMANDS:
        group, _, name = path.rpartition(" ")
        if group not in groups:
            groups[group] = _plain_app()
            app.add_typer(groups[group], name=group, help=_keep_examples(GROUPS[group]))
        module, function = COMMANDS[path]
        command = getattr(import_module(f"phrasemill.cli.{module}"), function)
        groups[group].command(name, help=_keep_examples(inspect.getdoc(command) or ""))(command)
    return app


def _plain_app() -> typer.Typer:
    # Rich would take the brackets of name[Blue Spice] for markup.
    return typer.Typer(
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        add_completion=False,
        no_args_is_help=True,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )


def _keep_examples(help_text: str) -> str:
    """Marks paragraphs that hold a command, so that they are not wrapped."""
    return "\n\n".join(
        f"\b\n{paragraph}" if "phrasemill " in paragraph and "\b" not in paragraph else paragraph
        for paragraph in help_text.split("\n\n")
    )


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"phrasemill {version('phrasemill')}")
        raise typer.Exit


def _root(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Writes faithful text from records, and shortens sentences.

    Examples:
      phrasemill init products.csv --out shop
      phrasemill generate 'name[Blue Spice], eatType[pub]'
      phrasemill compress 'The ferry will not sail tonight because of high winds.' --ratio 0.6
    """


def _fail(message: str) -> NoReturn:
    print_note(f"error: {message}")
    sys.exit(1)
