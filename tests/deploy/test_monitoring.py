import json
import re
import subprocess
import sys
from contextlib import suppress
from urllib.parse import urlencode

import psutil
import pytest
import yaml

from tests.deploy.charts import DEPLOY
from tests.programs import require_program, running_program
from tests.servers import fetch, free_port, running_server, wait_until

MONITORING = DEPLOY / "monitoring"
(GROUP,) = yaml.safe_load((MONITORING / "alerts.yaml").read_text())["groups"]
PANELS = json.loads((MONITORING / "dashboard.json").read_text())["panels"]
GRAFANA_VARIABLES = {"$job": "phrasemill", "$namespace": ".*", "$__rate_interval": "5m"}


def without_variables(query):
    return re.sub(r"\$\w+", lambda variable: GRAFANA_VARIABLES[variable[0]], query)


ALERT_QUERIES = {rule["alert"]: rule["expr"] for rule in GROUP["rules"]}
PANEL_QUERIES = {
    f"{panel['title']} {target['refId']}": without_variables(target["expr"])
    for panel in PANELS
    for target in panel["targets"]
}


@pytest.fixture(scope="module")
def watched():
    with running_server("--workers", 1, "--admin-port", free_port()) as server:
        yield server


@pytest.fixture(scope="module")
def ask(watched, tmp_path_factory):
    """Queries a Prometheus that has scraped a server twice."""
    program, folder = require_program("prometheus"), tmp_path_factory.mktemp("prometheus")
    address = f"127.0.0.1:{free_port()}"

    def query(expression):
        status, body, _ = fetch(f"http://{address}/api/v1/query?{urlencode({'query': expression})}")
        assert status == 200, body
        return json.loads(body)["data"]["result"]

    def has_scraped():
        try:
            ready = fetch(f"http://{address}/-/ready")[0] == 200
        except OSError:
            return False
        return ready and query("rate(phrasemill_ready[5m])")

    target = {"targets": [watched.admin.removeprefix("http://")], "labels": {"namespace": "shop"}}
    config = {
        "global": {"scrape_interval": "1s"},
        "rule_files": [str(MONITORING / "alerts.yaml")],
        "scrape_configs": [{"job_name": "phrasemill", "static_configs": [target]}],
    }
    (folder / "prometheus.yml").write_text(yaml.safe_dump(config))
    flags = [
        f"--config.file={folder / 'prometheus.yml'}",
        f"--storage.tsdb.path={folder / 'data'}",
        f"--web.listen-address={address}",
    ]
    with running_program([program, *flags], folder / "log"):
        wait_until(has_scraped)
        yield query


def test_the_alert_rules_pass_their_tests():
    command = [require_program("promtool"), "test", "rules", MONITORING / "alerts.test.yaml"]
    tested = subprocess.run(command, capture_output=True, text=True)
    assert tested.returncode == 0, tested.stdout + tested.stderr


def test_every_alert_is_seen_firing_in_those_tests():
    cases = yaml.safe_load((MONITORING / "alerts.test.yaml").read_text())["tests"]
    checks = [check for case in cases for check in case["alert_rule_test"]]
    assert {check["alertname"] for check in checks if check.get("exp_alerts")} == set(ALERT_QUERIES)


@pytest.mark.parametrize("name", ALERT_QUERIES | PANEL_QUERIES)
def test_a_query_names_series_and_labels_that_exist(ask, name):
    query = (ALERT_QUERIES | PANEL_QUERIES)[name]
    selectors = re.findall(r"(phrasemill_\w+)(\{.*?\})?", query)
    grouped_by = set(re.findall(r"\w+", " ".join(re.findall(r"by \((.*?)\)", query))))
    assert selectors
    for metric, matchers in selectors:
        series = ask(metric + matchers)
        assert series, metric + matchers
        assert grouped_by <= set(series[0]["metric"])
        for label, choices in re.findall(r'(\w+)=~"([\w|]+)"', matchers):
            assert {each["metric"][label] for each in series} == set(choices.split("|"))


@pytest.mark.parametrize("name", PANEL_QUERIES)
def test_a_panel_has_something_to_draw(ask, name):
    assert ask(PANEL_QUERIES[name])


@pytest.mark.parametrize("name", ALERT_QUERIES)
def test_an_idle_healthy_server_raises_no_alert(ask, name):
    assert ask(ALERT_QUERIES[name]) == []


# The last test, since it ends the server that the others ask about.
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a process's start time")
def test_a_server_killed_as_for_memory_raises_an_alert(watched, ask):
    for process in (watched.front(), *watched.descendants()):
        with suppress(psutil.NoSuchProcess):
            process.kill()
    watched.process.wait()
    with running_server("--workers", 1, "--admin-port", watched.admin.rpartition(":")[2]):
        (alert,) = wait_until(lambda: ask(ALERT_QUERIES["PhrasemillServerRestarted"]))
    assert watched.admin.endswith(alert["metric"]["instance"])
