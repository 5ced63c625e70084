"""A gRPC server that does nothing: the least that a call to any asyncio Python server costs."""

import asyncio
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import grpc


@contextmanager
def empty_call() -> Iterator[Callable[[], object]]:
    """Yields a function that sends no bytes to another process, and gets none back."""
    command = [sys.executable, "-m", __name__]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout
        with grpc.insecure_channel(f"127.0.0.1:{int(process.stdout.readline())}") as channel:
            stub: Any = channel.unary_unary("/Empty/Call")
            yield partial(stub, b"")


async def _echo(request: bytes, _: object) -> bytes:
    return request


async def _serve_until_input_ends() -> None:
    methods: dict[str, Any] = {"Call": grpc.unary_unary_rpc_method_handler(_echo)}
    server = grpc.aio.server(handlers=[grpc.method_handlers_generic_handler("Empty", methods)])
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    print(port, flush=True)
    await asyncio.to_thread(sys.stdin.read)
    await server.stop(None)


if __name__ == "__main__":
    asyncio.run(_serve_until_input_ends())
