import json

import pytest

from phrasemill import rpc
from phrasemill_core.generated import phrasemill_pb2 as pb
from tests.servers import fetch, running_server, wait_until
from tests.service.calls import GENERATE_JSON, PUB, SENTENCE, Plain, failure_of

SECRET = "Xylotriazine"


def series_of(server):
    return {
        (sample.name, tuple(sorted(sample.labels.items()))): sample.value
        for sample in server.samples()
        if sample.name.startswith("phrasemill_")
    }


def send_secrets(server, client):
    client.generate({**PUB, "name": SECRET, SECRET: SECRET})
    client.compress_batch([f"{SECRET} {SENTENCE}", ""], ratio=0.7)
    failure_of(client.generate, PUB, model=SECRET)
    failure_of(client.generate, PUB, template_id=SECRET)
    failure_of(client.compress, SENTENCE, ratio=0.5, keep=SECRET)
    server.post("generate", {SECRET: 1})
    server.post(SECRET, {})


def test_every_series_is_there_at_zero_before_any_request():
    with running_server("--workers", 1) as server, server.client() as client:
        first = series_of(server)
        send_secrets(server, client)
        assert series_of(server).keys() == first.keys()
    states = {"model_info", "queue_capacity", "ready", "workers"}
    assert {name.removeprefix("phrasemill_") for (name, _), n in first.items() if n} == states
    assert any(("le", "0.00025") in labels for _, labels in first)


def test_the_series_count_what_happened(server, client):
    expected = [
        ("requests_total", {"method": "Generate", "model": "e2e", "status": "OK"}, 2),
        ("requests_total", {"method": "Generate", "model": "none", "status": "NOT_FOUND"}, 1),
        ("requests_total", {"method": "BatchCompress", "model": "news", "status": "OK"}, 1),
        ("batch_items_total", {"model": "news", "status": "OK"}, 9),
        ("batch_items_total", {"model": "news", "status": "INVALID_ARGUMENT"}, 1),
        ("request_duration_seconds_count", {}, 4),
        ("queue_duration_seconds_count", {}, 12),
        ("batch_size_sum", {"model": "news"}, 10),
        ("inference_duration_seconds_count", {"model": "e2e"}, 2),
        ("omitted_records_total", {"model": "e2e", "reason": "unknown_type"}, 2),
        ("compression_ratio_count", {}, 9),
    ]
    before = [server.metric(name, **labels) for name, labels, _ in expected]
    ratios_before = server.metric("compression_ratio_sum")
    client.generate({**PUB, "sku": "7", "url": "x"})
    server.post("generate", GENERATE_JSON)
    failure_of(client.generate, PUB, model="absent")
    ratio = client.compress_batch([SENTENCE] * 9 + [""], ratio=0.7)[0].ratio
    assert expected == [
        (name, labels, server.metric(name, **labels) - start)
        for (name, labels, _), start in zip(expected, before, strict=True)
    ]
    assert server.metric("compression_ratio_sum") - ratios_before == pytest.approx(9 * ratio)


def test_the_version_series_is_the_version_of_replies(server, client, engine):
    version = client.generate(PUB).model_version
    assert server.metric("model_info", model="e2e", version=version, engine=engine) == 1


def test_the_log_is_json_and_neither_it_nor_a_label_holds_a_callers_text(server, client):
    send_secrets(server, client)
    server.post("list-models", {}, headers={"x-request-id": "last-of-the-secrets"})
    wait_until(lambda: "last-of-the-secrets" in server.log_text())
    log = server.log_text()
    assert SECRET not in log + fetch(f"{server.admin}/metrics")[1].decode()
    assert all({"time", "level", "event"} <= json.loads(line).keys() for line in log.splitlines())


@pytest.mark.parametrize(("offered", "is_kept"), [("trace-42", True), ('x", "y": "', False)])
def test_a_request_id_is_returned_and_logged(embedded, offered, is_kept):
    with Plain(embedded) as plain:
        call = plain.start(metadata=[("x-request-id", offered)])
        over_grpc = dict(call.trailing_metadata())["x-request-id"]
    headers = fetch(f"{embedded.http}/v1/generate", b"{}", {"x-request-id": offered})[2]
    assert [over_grpc == offered, headers["x-request-id"] == offered] == [is_kept] * 2

    def logged():
        ids = (over_grpc, headers["x-request-id"])
        calls = [each for each in embedded.events("call") if each["request_id"] in ids]
        return [(each["protocol"], each["model"], each["status"]) for each in calls]

    wait_until(lambda: len(logged()) == 2)
    assert logged() == [("grpc", "e2e", "OK"), ("http", "e2e", "INVALID_ARGUMENT")]


def test_every_reason_for_an_omission_has_a_label(embedded):
    labels = {s.labels["reason"] for s in embedded.samples() if "omitted_records" in s.name}
    assert labels == {name.removeprefix("REASON_").lower() for name in pb.Omission.Reason.keys()}  # noqa: SIM118


def test_the_manual_names_every_series_and_route(embedded, pytestconfig):
    docs = pytestconfig.rootpath / "docs"
    scrape = fetch(f"{embedded.admin}/metrics")[1].decode()
    names = [line.split()[2] for line in scrape.splitlines() if line.startswith("# TYPE phrase")]
    assert [name for name in names if name not in (docs / "service.md").read_text()] == []
    assert all(method.route in (docs / "api.md").read_text() for method in rpc.METHODS)
