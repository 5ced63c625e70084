import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from scripts.demo import SENTENCE

DEMO = [sys.executable, Path(__file__).parent.parent / "scripts/demo.py"]


def test_the_demo_prints_both_replies_and_stops_its_server():
    printed = subprocess.run(DEMO, stdout=subprocess.PIPE, text=True, check=True).stdout
    generated, compressed = re.findall(r"-> (.+)", printed)
    assert "Blue Spice" in generated
    assert 0 < len(compressed.split()) < len(SENTENCE.split())
    host, port = re.search(r"gRPC on (.+):(\d+)", printed).groups()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((host, int(port)))


def test_the_demo_says_why_a_server_did_not_start(monkeypatch, tmp_path):
    monkeypatch.setenv("PHRASEMILL_MODEL_STORE", str(tmp_path))
    demo = subprocess.run(DEMO, capture_output=True, text=True)
    assert demo.returncode == 1
    assert "holds no bundle" in demo.stderr
