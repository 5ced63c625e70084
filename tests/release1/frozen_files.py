"""What release 1 wrote. If a test here fails, mend the code: these files never change."""

import json
from pathlib import Path

FROZEN = Path(__file__).parent.resolve() / "frozen"


def frozen_json(name):
    return json.loads((FROZEN / name).read_bytes())
