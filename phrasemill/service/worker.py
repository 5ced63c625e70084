"""A worker of the embedded engine: it loads every model and answers frames until its front goes."""

import gc
import json
import signal
import socket
import struct
import sys
from contextlib import suppress
from pathlib import Path

from phrasemill.service import log
from phrasemill_handlers.frames import answer_frame, load_failure, pack_answers
from phrasemill_handlers.handler import Handler, HandlerOptions, load_handler

# Before each frame, in both directions: the model's index and the frame's length.
HEADER = struct.Struct("<HI")


def main() -> None:
    # A supervisor may signal every process at once. The front decides when the work is done.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    orders = json.loads(sys.argv[1])
    log.configure(orders["log_level"])
    options = HandlerOptions(**orders["options"])
    handlers: dict[int, Handler] = {}
    front = socket.socket(fileno=orders["socket"])
    with suppress(ConnectionError), front.makefile("rb") as incoming:
        while len(header := incoming.read(HEADER.size)) == HEADER.size:
            index, size = HEADER.unpack(header)
            frame = incoming.read(size)
            try:
                if index not in handlers:
                    handlers[index] = load_handler(Path(orders["folders"][index]), options)
                    # A model is many objects that never die; walking them would stall calls.
                    gc.freeze()
            except Exception as fault:
                reply = pack_answers([load_failure(fault)])
            else:
                reply = answer_frame(handlers[index], frame)
            front.sendall(HEADER.pack(index, len(reply)) + reply)


if __name__ == "__main__":
    main()
