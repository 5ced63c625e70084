import json
from dataclasses import fields

import pytest

from phrasemill.service.settings import Settings
from tests.deploy.charts import CHART, VARIANTS, helm, only, pod_of, render
from tests.deploy.cluster import running_cluster


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


def selects(labels, pod):
    return labels.items() <= pod["metadata"]["labels"].items()


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_passes_helm_lint(variant):
    lint = helm("lint", "--strict", variant=variant)
    assert lint.returncode == 0, lint.stdout + lint.stderr


@pytest.mark.parametrize(
    ("variant", "release"), [*((name, "copy") for name in VARIANTS), ("everything", "r" * 53)]
)
def test_a_restricted_namespace_accepts_a_variant(cluster, variant, release):
    objects = render(variant, release)
    applied = cluster.dry_run(objects)
    assert applied.returncode == 0, applied.stderr
    assert applied.stdout.count("created (server dry run)") == len(objects)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [({"hostNetwork": True}, "PodSecurity"), ({"nodeSelectors": {}}, "unknown field")],
)
def test_the_dry_run_refuses_a_faulty_pod(cluster, change, complaint):
    objects = render()
    pod_of(objects, "Deployment")["spec"].update(change)
    applied = cluster.dry_run(objects)
    assert applied.returncode != 0
    assert complaint in applied.stderr


@pytest.mark.parametrize(
    ("values", "complaint"),
    [
        ({"image": ""}, "set image"),
        ({"replicaCount": 3}, "replicaCount"),
        ({"settings": {"wrokers": 2}}, "wrokers"),
        ({"settings": {"api-keys": "in-plain-sight"}}, "api-keys"),
        ({"settings": {"device": "gpu"}}, "cuda"),
        ({"settings": {"queue-size": 100}}, "queue-size"),
        ({"settings": {"max-batch": 512}}, "max-batch"),
        ({"env": [{"value": "1"}]}, "env"),
        ({"tls": {"mutual": True}}, "tls.secretName"),
    ],
)
def test_a_mistaken_value_is_refused_by_name(values, complaint):
    rendered = helm("template", "copy", **values)
    assert rendered.returncode != 0
    assert complaint in rendered.stderr


def test_every_serve_flag_is_a_setting_unless_the_chart_sets_it():
    schema = json.loads((CHART / "values.schema.json").read_text())
    offered = set(schema["properties"]["settings"]["properties"])
    flags = {field.name.replace("_", "-") for field in fields(Settings)}
    assert offered <= flags
    assert all(
        flag.startswith(("tls-", "api-keys", "model-")) or "port" in flag
        for flag in flags - offered
    )


def test_selectors_find_the_servers_and_not_the_load_test():
    objects = render("everything")
    services = [each for each in objects if each["kind"] == "Service"]
    selectors = [
        *(service["spec"]["selector"] for service in services),
        only(objects, "PodDisruptionBudget")["spec"]["selector"]["matchLabels"],
        only(objects, "NetworkPolicy")["spec"]["podSelector"]["matchLabels"],
    ]
    for labels in selectors:
        assert selects(labels, pod_of(objects, "Deployment"))
        assert not selects(labels, pod_of(objects, "Job"))
    monitor = only(objects, "ServiceMonitor")["spec"]
    (scraped,) = (each for each in services if selects(monitor["selector"]["matchLabels"], each))
    assert monitor["endpoints"][0]["port"] in [port["name"] for port in scraped["spec"]["ports"]]


def test_the_load_test_calls_the_headless_service():
    objects = render()
    (headless,) = (each for each in objects if each["spec"].get("clusterIP") == "None")
    (container,) = pod_of(objects, "Job")["spec"]["containers"]
    assert f"--server=dns:///{headless['metadata']['name']}.shop.svc:50051" in container["args"]


def test_empty_peer_lists_admit_the_load_test_alone():
    objects = render(networkPolicy={"clients": [], "scrapers": []})
    (rule,) = only(objects, "NetworkPolicy")["spec"]["ingress"]
    (peer,) = rule["from"]
    assert selects(peer["podSelector"]["matchLabels"], pod_of(objects, "Job"))
    assert {"port": "admin"} not in rule["ports"]


def test_a_stopping_pod_has_time_for_its_delay_and_its_drain():
    pod = pod_of(render(preStopSeconds=50, settings={"drain-timeout": 70}), "Deployment")["spec"]
    assert pod["containers"][0]["lifecycle"]["preStop"]["sleep"]["seconds"] == 50
    assert pod["terminationGracePeriodSeconds"] > 50 + 70


def test_variables_are_added_to_the_charts_own():
    given = [
        {"name": "LD_LIBRARY_PATH", "value": "/driver: 1"},
        {"name": "NODE", "valueFrom": {"fieldRef": {"fieldPath": "spec.nodeName"}}},
    ]
    own, more = (
        pod_of(render(env=env), "Deployment")["spec"]["containers"][0]["env"] for env in ([], given)
    )
    assert more == [*own, *given]


def test_an_upgrade_leaves_the_replica_count_to_the_autoscaler():
    assert "replicas" not in only(render(), "Deployment")["spec"]
    assert only(render("gpu", replicas=3), "Deployment")["spec"]["replicas"] == 3
