import gzip
import http.client
import json

import pytest
from google.protobuf import json_format

from phrasemill import rpc
from phrasemill.page.routes import PAGE
from phrasemill_core.limits import MAX_MESSAGE_BYTES
from tests.servers import fetch
from tests.service.calls import GENERATE_JSON, SENTENCE, Plain

COMPRESS_JSON = {"sentence": SENTENCE, "ratio": 0.7, "mode": "MODE_DELETE"}
REQUESTS = {
    "generate": {**GENERATE_JSON, "seed": "7", "num_alternatives": 2},
    "compress": COMPRESS_JSON,
    "batch-generate": {"requests": [GENERATE_JSON, {}]},
    # Long enough to be converted beside the event loop.
    "batch-compress": {"requests": [COMPRESS_JSON, *[{"sentence": SENTENCE, "ratio": 1}] * 200]},
    "list-templates": {"page_size": 2},
    "segment": {**GENERATE_JSON, "text": "Blue Spice is a riverside pub."},
    "list-models": {},
}


def assert_follows(value, schema, schemas):
    if "$ref" in schema:
        schema = schemas[schema["$ref"].rpartition("/")[2]]
    kinds = {"object": dict, "array": list, "string": str, "boolean": bool, "integer": int}
    assert isinstance(value, kinds.get(schema["type"], float))
    assert value in schema.get("enum", [value])
    for name, member in value.items() if isinstance(value, dict) else ():
        assert_follows(
            member, schema.get("additionalProperties") or schema["properties"][name], schemas
        )
    for item in value if isinstance(value, list) else ():
        assert_follows(item, schema["items"], schemas)


@pytest.mark.parametrize("method", rpc.METHODS, ids=lambda method: method.name)
def test_each_route_gives_its_rpcs_reply_as_openapi_describes_it(server, method):
    route = method.route.removeprefix("/v1/")
    status, reply = server.post(route, REQUESTS[route])
    with Plain(server) as plain:
        over_grpc = plain.start(method, json_format.ParseDict(REQUESTS[route], method.request()))
        assert (status, json_format.ParseDict(reply, method.response())) == (
            200,
            over_grpc.result(),
        )
    document = json.loads(fetch(f"{server.http}/openapi.json")[1])
    content = document["paths"][method.route]["post"]["responses"]["200"]["content"]
    assert_follows(reply, content["application/json"]["schema"], document["components"]["schemas"])


def test_an_error_has_its_code_reason_and_metadata(embedded):
    status, reply = embedded.post("generate", {**GENERATE_JSON, "num_alternatives": 17})
    assert status == 400
    assert reply["error"] == {
        "code": 3,
        "message": "num_alternatives has 17 alternatives; the limit is 16",
        "reason": "OVER_LIMIT",
        "metadata": {"field": "num_alternatives", "limit": "16"},
    }
    assert embedded.post("generate", {**GENERATE_JSON, "model": "absent"})[0] == 404


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b"\xff\xfe\xfd",
        b"[" * 100_000,
        b'{"recordz": []}',
        b'{"\\ud800": 1}',
        b'{"records": "name[x]"}',
        b'{"records": [7]}',
        b'{"records": [null]}',
        b'{"records": [{"type": "name", "value": "\\ud800"}]}',
        b'{"seed": -1}',
        b'{"seed": 1e999}',
        b'{"seed": ' + b"9" * 5000 + b"}",
    ],
    ids=lambda body: repr(body[:45]),
)
def test_a_malformed_body_is_the_callers_fault(embedded, body):
    status, reply, _ = fetch(f"{embedded.http}/v1/generate", body)
    assert (status, json.loads(reply)["error"]["reason"]) == (400, "MALFORMED")


@pytest.mark.parametrize(
    ("route", "content", "field"),
    [
        ("generate", {"records": [None] * 257}, "records"),
        ("compress", {"keep": [None] * 65}, "keep"),
        ("list-templates", {"record_types": [None] * 257}, "record_types"),
        ("list-templates", {"statuses": [None] * 17}, "statuses"),
        ("batch-compress", {"requests": [None] * 257}, "requests"),
        ("batch-generate", {"requests": [{"records": [None] * 70_000}]}, "requests"),
    ],
)
def test_a_long_list_is_refused_before_its_entries_are_read(embedded, route, content, field):
    error = embedded.post(route, content)[1]["error"]
    assert (error["reason"], error["metadata"]["field"]) == ("OVER_LIMIT", field)


def test_an_item_over_a_limit_fails_alone(embedded):
    requests = [{"records": GENERATE_JSON["records"] * 100}, GENERATE_JSON]
    long, short = embedded.post("batch-generate", {"requests": requests})[1]["results"]
    assert long["error"]["reason"] == "OVER_LIMIT"
    assert "Blue Spice" in short["response"]["text"]


def test_an_item_of_the_wrong_type_fails_alone(embedded):
    wrong = [7, None, [], {"records": "name[x]"}, {**GENERATE_JSON, "seed": "x"}, {"recordz": []}]
    status, reply = embedded.post("batch-generate", {"requests": [GENERATE_JSON, *wrong] * 2})
    assert status == 200
    assert [each["error"]["reason"] if "error" in each else "OK" for each in reply["results"]] == (
        ["OK"] + ["MALFORMED"] * len(wrong)
    ) * 2
    assert embedded.post("batch-generate", {"requests": [GENERATE_JSON], "extra": 1})[0] == 400


def test_a_gzip_body_is_read(embedded):
    body = gzip.compress(json.dumps(GENERATE_JSON).encode())
    status, reply, _ = fetch(f"{embedded.http}/v1/generate", body, {"content-encoding": "gzip"})
    assert (status, json.loads(reply)) == embedded.post("generate", GENERATE_JSON)


@pytest.mark.parametrize(
    ("encoding", "body", "reason", "words"),
    [
        ("gzip", gzip.compress(b" " * MAX_MESSAGE_BYTES) * 500, "OVER_LIMIT", "once inflated"),
        ("gzip", gzip.compress(b"{}")[:-5], "MALFORMED", "damaged gzip"),
        ("gzip", gzip.compress(b"{}")[:10] + b"\xff" * 20, "MALFORMED", "damaged gzip"),
        ("br", b"\x8b\x00\x80{}\x03", "MALFORMED", "content-encoding is br"),
    ],
    ids=["bomb", "cut", "garbled", "brotli"],
)
def test_an_encoded_body_that_cannot_be_read_is_named(embedded, encoding, body, reason, words):
    reply = fetch(f"{embedded.http}/v1/generate", body, {"content-encoding": encoding})[1]
    error = json.loads(reply)["error"]
    assert error["reason"] == reason and words in error["message"]


def test_an_oversized_body_is_refused_before_it_is_sent(embedded):
    connection = http.client.HTTPConnection(embedded.http.removeprefix("http://"))
    connection.putrequest("POST", "/v1/compress")
    connection.putheader("content-length", MAX_MESSAGE_BYTES + 1)
    connection.endheaders()
    assert json.load(connection.getresponse())["error"]["reason"] == "OVER_LIMIT"
    connection.close()


def test_an_oversized_body_of_unstated_length_is_refused(embedded):
    connection = http.client.HTTPConnection(embedded.http.removeprefix("http://"))
    connection.request("POST", "/v1/compress", iter([b" " * MAX_MESSAGE_BYTES, b"{}"]))
    assert json.load(connection.getresponse())["error"]["reason"] == "OVER_LIMIT"
    connection.close()


def test_a_wrong_route_or_verb_lists_the_routes(embedded):
    for path, expected in (("/v1/nothing", 404), ("/%2e%2e/api.py", 404), ("/v1/generate", 405)):
        status, body, _ = fetch(embedded.http + path)
        assert status == expected
        assert "/v1/batch-compress" in json.loads(body)["error"]["message"]


def test_the_page_is_served_under_a_strict_policy(embedded):
    status, body, headers = fetch(f"{embedded.http}/")
    assert (status, body) == (200, (PAGE / "index.html").read_bytes())
    assert headers["content-security-policy"].startswith("default-src 'self';")
    assert fetch(f"{embedded.http}/main.js")[2].get_content_type() == "text/javascript"
