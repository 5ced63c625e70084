import json
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count, repeat
from pathlib import Path

import pytest

import phrasemill
from phrasemill.channel import Connection
from phrasemill.loadtest.results import Load, Objective, Tally
from phrasemill.loadtest.runner import GRACE_SECONDS, run_load
from tests.servers import free_port, running_server

QUEUE_SIZE = 256
REQUEST = phrasemill.GenerateRequest(
    records=[{"type": "name", "value": "Blue Spice"}, {"type": "eatType", "value": "pub"}]
)
BRIEFLY = ["--rate", "20", "--duration", "0.5"]


@pytest.fixture(scope="module")
def server():
    with running_server("--workers", "1", "--queue-size", QUEUE_SIZE) as running:
        yield running


@pytest.fixture
def loadtest(server, tmp_path):
    def run(*flags, address=server.address):
        program = Path(sys.executable).with_name("phrasemill")
        command = [program, "loadtest", "--server", address, "--timeout", "60", *flags]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


@contextmanager
def stalled(server):
    (worker,) = server.workers()
    worker.suspend()
    try:
        yield
    finally:
        worker.resume()


def stalling_once(seconds):
    """Requests whose second one holds the generator up."""
    for index in count():
        time.sleep(seconds if index == 1 else 0)
        yield REQUEST


def test_fixed_rates_send_both_rpcs_and_write_a_report_and_a_plot(server, loadtest, tmp_path):
    before = server.metric("requests_total", method="Compress", status="OK")
    result = loadtest(*BRIEFLY, "--rate", "40", "--output", "report.json", "--plot", "plot.svg")
    assert result.returncode == 0, result.stderr
    slow, fast = json.loads((tmp_path / "report.json").read_text())["steps"]
    assert (slow["total"]["statuses"], fast["total"]["statuses"]) == ({"OK": 10}, {"OK": 20})
    assert fast["methods"]["Generate"]["calls"] == fast["methods"]["Compress"]["calls"] == 10
    assert server.metric("requests_total", method="Compress", status="OK") == before + 15
    total = fast["total"]
    assert 0 < total["p50_ms"] <= total["p95_ms"] <= total["p99_ms"]
    assert 0 < total["ok_per_second"] <= 40
    (row,) = (line for line in result.stdout.splitlines() if line.startswith("rate 40"))
    assert row.split()[-3:] == [f"{total['p99_ms']:.2f}", "OK", "20"]
    assert "rate 40" in (tmp_path / "plot.svg").read_text()


def test_fixed_concurrency_keeps_that_many_calls_open(server):
    with stalled(server):
        load = Load("concurrency", 3, seconds=0.1)
        step = run_load(Connection(server.address, timeout=0.5), repeat(REQUEST), load)
    assert step.total.statuses == {"DEADLINE_EXCEEDED": 3}
    assert step.total.p99_ms is None
    assert Objective(None, 1).misses(step) == ["Generate at concurrency 3: no call succeeded"]


def test_one_model_can_be_loaded_alone(loadtest):
    result = loadtest("--model", "news", "--concurrency", "2", "--duration", "0.3", "--json")
    (step,) = json.loads(result.stdout)["steps"]
    assert list(step["methods"]) == ["Compress"]
    assert step["total"]["statuses"]["OK"] >= 2


def test_a_missed_objective_fails_and_keeps_the_report(loadtest, tmp_path):
    result = loadtest(*BRIEFLY, "--max-p99-ms", "0.001", "--output", "report.json")
    assert result.returncode == 1
    assert "missed: Generate at rate 20: p99" in result.stderr
    assert len(json.loads((tmp_path / "report.json").read_text())["missed"]) == 2


def test_a_users_files_are_sent_as_they_are(loadtest, tmp_path):
    (tmp_path / "rows.csv").write_text("name;eatType;sku\nŻabka;pub;1\n;;2\n")
    (tmp_path / "lines.txt").write_text("Your parcel has finally left our depot\n\n")
    files = ["--records", "rows.csv", "--sentences", "lines.txt", "--ratio", "1"]
    result = loadtest("--rate", "16", "--duration", "0.5", "--json", *files)
    methods = json.loads(result.stdout)["steps"][0]["methods"]
    assert methods["Generate"]["statuses"] == {"OK": 2, "INVALID_ARGUMENT": 2}
    assert methods["Compress"]["statuses"] == {"OK": 4}
    assert result.returncode == 1
    assert "error rate 0.5 is over 0.01" in result.stderr


def test_latency_counts_from_the_time_that_a_call_was_due(server):
    load = Load("rate", 100, seconds=0.2)
    step = run_load(Connection(server.address), stalling_once(0.6), load)
    assert step.total.calls == 20
    assert step.total.p50_ms > 400
    assert step.send_lag_p99_ms > 500


def test_a_generator_that_falls_behind_stops_and_counts_what_it_did_not_send(server):
    load = Load("rate", 100, seconds=0.1)
    step = run_load(Connection(server.address), stalling_once(GRACE_SECONDS + 0.2), load)
    assert step.total.statuses == {"NOT_SENT": 9, "OK": 1}


def test_refusals_are_counted_and_never_retried(server):
    before = server.metric("requests_total", status="RESOURCE_EXHAUSTED")
    with stalled(server):
        # Every caller calls once, since its step is over by the time that it has a reply.
        load = Load("concurrency", QUEUE_SIZE + 100, seconds=1e-6)
        step = run_load(Connection(server.address, timeout=4), repeat(REQUEST), load)
    refused = server.metric("requests_total", status="RESOURCE_EXHAUSTED") - before
    assert step.total.statuses["RESOURCE_EXHAUSTED"] == refused > 0


def test_percentiles_are_of_ok_calls_and_each_rpc_is_held_to_the_objective():
    tally = Tally()
    for milliseconds in range(1, 101):
        tally.record("Generate", "OK", milliseconds / 1000, 0)
        tally.record("Generate", "RESOURCE_EXHAUSTED", 0, 0)
    tally.record("Compress", "OK", 0.5, 0)
    step = tally.step(Load("rate", 100, 2), elapsed=2)
    summary = step.methods["Generate"]
    assert (summary.p50_ms, summary.p95_ms, summary.p99_ms) == pytest.approx((50, 95, 99))
    assert (summary.ok_per_second, summary.error_rate) == (50, 0.5)
    assert step.total.p99_ms < 200
    assert Objective(200, 0.5).misses(step) == [
        "Compress at rate 100: p99 500.00 ms is over 200 ms"
    ]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--rate", "nan"], "--rate must be above 0"),
        (["--duration", "inf"], "at most 3,600"),
        (["--rate", "5", "--concurrency", "5"], "not both"),
        (["--model", "menus"], "e2e, news"),
        (["--model", "news", "--records", "rows.csv"], "needs a generator"),
        (["--sentences", "absent.txt"], "absent.txt"),
        (["--plot", "plot.txt"], ".png"),
        (["--output", "absent/report.json"], "cannot write"),
        (["--records", "rows.json", "--output", "rows.json"], "names this file too"),
    ],
)
def test_a_mistake_is_refused_before_any_load(server, loadtest, flags, complaint):
    before = server.metric("requests_total", method="Generate")
    result = loadtest(*flags)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert complaint in line
    assert server.metric("requests_total", method="Generate") == before


def test_an_absent_server_is_one_line(loadtest):
    result = loadtest(address=f"127.0.0.1:{free_port()}")
    assert result.returncode == 1
    assert result.stderr.startswith("error: no server is ready")
