"""Regenerates the protobuf messages; with --check, fails if the committed ones are stale."""

import sys
import tempfile
from pathlib import Path

from grpc_tools import protoc

ROOT = Path(__file__).parent.parent
TARGET = ROOT / "core/phrasemill_core/generated"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        flags = [f"-I{ROOT / 'proto'}", f"--python_out={scratch}", f"--pyi_out={scratch}"]
        if protoc.main(["protoc", *flags, "phrasemill/v1/phrasemill.proto"]):
            sys.exit("protoc failed")
        for fresh in Path(scratch).rglob("phrasemill_pb2.*"):
            committed = TARGET / fresh.name
            if "--check" not in sys.argv:
                committed.write_bytes(fresh.read_bytes())
            elif committed.read_bytes() != fresh.read_bytes():
                sys.exit(f"{committed} is stale: run scripts/generate_messages.py")


if __name__ == "__main__":
    main()
