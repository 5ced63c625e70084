"""Runs a command, and leaves none of its processes behind, even if the front is killed.

The front holds our standard input open for as long as it wants the command to run.
"""

import os
import signal
import subprocess
import sys
import threading

STOP_SECONDS = 5


def main() -> None:
    # A handler rather than SIG_IGN, which the command would inherit.
    signal.signal(signal.SIGTERM, lambda *_: None)
    command = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)

    def stop_when_released() -> None:
        sys.stdin.buffer.read()
        # Signalled alone, TorchServe stops its workers and waits for them.
        command.terminate()
        threading.Timer(STOP_SECONDS, command.kill).start()

    threading.Thread(target=stop_when_released).start()
    command.wait()
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    main()
