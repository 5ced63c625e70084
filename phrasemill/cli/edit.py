"""`phrasemill edit`."""

import asyncio
import secrets
import shutil
import signal
import tempfile
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from phrasemill.cli import bulk
from phrasemill.cli.terminal import print_note
from phrasemill_core.errors import FailedPreconditionError


def edit(
    bundle: Annotated[
        Path, typer.Argument(metavar="BUNDLE", help="A generator's folder, or one to make.")
    ],
    source: Annotated[
        Path | None, typer.Option("--input", metavar="TABLE", help="The products to start with.")
    ] = None,
    locale: Annotated[
        str, typer.Option(metavar="L", help="For a bundle that --input makes, as for init.")
    ] = "en_US",
    currency: Annotated[
        str,
        typer.Option(
            metavar="C", help="For a bundle that --input makes, as for init.", show_default=False
        ),
    ] = "",
    encoding: bulk.EncodingOption = "utf-8",
    port: Annotated[
        int, typer.Option("--port", metavar="PORT", min=0, max=65535, help="0 picks one.")
    ] = 0,
    browser: Annotated[bool, typer.Option(help="Whether to open the page.")] = True,
) -> None:
    """Opens a page on which to edit a generator's wording and download a table's texts.

    Example:
      phrasemill edit shop --input products.csv
    """
    import uvloop

    from phrasemill.editing.app import editing_app
    from phrasemill.editing.products import check_size
    from phrasemill.editing.workbench import Workbench
    from phrasemill.service.web_port import web_port

    async def run(scratch: Path) -> None:
        stopping, token = asyncio.Event(), secrets.token_urlsafe(24)
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
        app = editing_app(workbench, token, scratch)
        async with web_port(app, "127.0.0.1", port, "--port") as bound:
            # A browser never sends the part after # to a server.
            address = f"http://127.0.0.1:{bound}/#?token={token}"
            print(address, flush=True)
            print_note(f"Editing {bundle} at that address. Press Ctrl+C when you have saved.")
            if browser:
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            await stopping.wait()

    with tempfile.TemporaryDirectory(prefix="phrasemill-") as folder:
        workbench = Workbench(bundle, scratch := Path(folder))
        if source:
            check_size(source.name, source.stat().st_size)
            # The download is made from the file again, which may have changed by then.
            table = shutil.copyfile(source, Path(tempfile.mkdtemp(dir=scratch)) / source.name)
            workbench.take_table(table, encoding, locale, currency)
        try:
            uvloop.run(run(scratch))
        except FailedPreconditionError as error:
            problem = f"cannot listen on port {port}: choose another --port"
            raise FailedPreconditionError(problem) from error
    if (text := workbench.unsaved_text) is not None:
        _set_aside(text)


def _set_aside(text: str) -> None:
    with tempfile.NamedTemporaryFile(prefix="templates-", suffix=".yaml", delete=False) as file:
        file.write(text.encode(errors="surrogatepass"))
    print_note(f"Some changes were not saved. They are in {file.name}")
