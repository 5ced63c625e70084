"""One run of TorchServe's Java server, in a private folder and on loopback ports."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from logging import INFO
from pathlib import Path

from phrasemill.service import log
from phrasemill.service.job_queue import STUCK_SECONDS
from phrasemill.service.processes import exit_status, start_module
from phrasemill_core.errors import FailedPreconditionError
from phrasemill_core.extras import require_extra

# Far above any frame. A reply over TorchServe's limit would restart the worker that sent it.
MAX_FRAME_BYTES = 128 * 1024 * 1024
# Its workers would die of a longer one, and be restarted for ever.
MAX_SOCKET_PATH_BYTES = 103

# Java only relays bytes, so a small heap and a quick start matter more than peak compiled speed.
JAVA_FLAGS = (
    "-Xms64m",
    "-Xmx512m",
    "-Xmn32m",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:+ExitOnOutOfMemoryError",
)

# TorchServe's own settings write five lines a request. MODEL_LOG carries a worker's tracebacks.
LOG_CONFIG = """<Configuration status="error">
  <Appenders>
    <Console name="out"><PatternLayout pattern="%p %m%n%throwable{short}"/></Console>
  </Appenders>
  <Loggers>
    <Logger name="MODEL_LOG" level="info"/>
    <Root level="warn"><AppenderRef ref="out"/></Root>
  </Loggers>
</Configuration>
"""


def find_java() -> str:
    require_extra("torchserve", "ts", "torch")
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=f"{home}/bin" if home else None)
    if java is None:
        raise FailedPreconditionError(
            "--engine torchserve needs Java 17 on PATH or under JAVA_HOME: "
            "install one, such as Debian's default-jre-headless",
            "MISSING_JAVA",
        )
    return java


class TorchServeProcess:
    def __init__(self, java: str, archives: Path, home: Path) -> None:
        if len(bytes(home / ".ts.sock.9000")) > MAX_SOCKET_PATH_BYTES:
            raise FailedPreconditionError(
                f"TorchServe's sockets cannot lie as deep as {home}: set TMPDIR to a shorter path"
            )
        self._home = home
        home.mkdir()
        inference, management, *web_ports = free_ports(4)
        self.inference_address = f"127.0.0.1:{inference}"
        self.management_address = f"127.0.0.1:{management}"
        properties = {
            "inference_address": f"http://127.0.0.1:{web_ports[0]}",
            "management_address": f"http://127.0.0.1:{web_ports[1]}",
            "grpc_inference_address": "127.0.0.1",
            "grpc_inference_port": inference,
            "grpc_management_address": "127.0.0.1",
            "grpc_management_port": management,
            "enable_metrics_api": "false",
            "disable_system_metrics": "true",
            # Its tokens expire every hour. Its API for adding models stays off.
            "disable_token_authorization": "true",
            "allowed_urls": "none",
            "load_models": "all",
            # Our handlers choose their device themselves.
            "number_of_gpu": 0,
            "default_response_timeout": STUCK_SECONDS,
            "max_request_size": MAX_FRAME_BYTES,
            "max_response_size": MAX_FRAME_BYTES,
        }
        lines = "".join(f"{name}={value}\n" for name, value in properties.items())
        (home / "config.properties").write_text(lines)
        (home / "log4j2.xml").write_text(LOG_CONFIG)
        self._keeper = start_module(
            "phrasemill.service.keeper",
            *_command(java, archives, home),
            cwd=home,
            env={"TMPDIR": str(home), "TEMP": str(home)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        log.relay(self._keeper.stdout, "torchserve", INFO)

    async def until_exit(self) -> None:
        await exit_status(self._keeper, poll_seconds=0.1)

    async def stop(self) -> None:
        assert self._keeper.stdin
        self._keeper.stdin.close()
        await exit_status(self._keeper)
        # In case it was the keeper that was killed.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._keeper.pid, signal.SIGKILL)
        shutil.rmtree(self._home, ignore_errors=True)


def _command(java: str, archives: Path, home: Path) -> list[str]:
    """What the `torchserve` launcher would run. It neither passes on a signal nor tells a death."""
    spec = find_spec("ts")
    assert spec and spec.origin
    package = Path(spec.origin).parent
    return [
        java,
        *JAVA_FLAGS,
        f"-Dmodel_server_home={package.parent}",
        f"-Djava.io.tmpdir={home}",
        f"-Dlog4j.configurationFile={(home / 'log4j2.xml').as_uri()}",
        *("-cp", str(package / "frontend" / "*")),
        "org.pytorch.serve.ModelServer",
        *("--python", sys.executable),
        *("-f", str(home / "config.properties")),
        *("-s", str(archives)),
        "-ncs",
    ]


def free_ports(count: int) -> list[int]:
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]
