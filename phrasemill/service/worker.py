"""A worker of the embedded engine: it loads every model and answers frames until its front goes."""

import json
import logging
import signal
import socket
import struct
import sys
from contextlib import suppress

from phrasemill_handlers.served import ServedModels

# Before each frame, in both directions: the model's index and the frame's length.
HEADER = struct.Struct("<HI")


def main() -> None:
    # A supervisor may signal every process at once. The front decides when the work is done.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    orders = json.loads(sys.argv[1])
    # The front makes these lines into events of its own log.
    logging.basicConfig(format="%(levelname)s %(message)s")
    models = ServedModels(orders["folders"], orders["options"])
    front = socket.socket(fileno=orders["socket"])
    with suppress(ConnectionError), front.makefile("rb") as incoming:
        while len(header := incoming.read(HEADER.size)) == HEADER.size:
            index, size = HEADER.unpack(header)
            reply = models.answer(index, incoming.read(size))
            front.sendall(HEADER.pack(index, len(reply)) + reply)


if __name__ == "__main__":
    main()
