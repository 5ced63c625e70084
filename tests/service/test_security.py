"""Addresses, TLS and API keys. The front enforces them, so one engine stands for both."""

import json
import ssl

import psutil
import pytest

import phrasemill
from tests.certificates import Authority
from tests.servers import fetch, wait_until
from tests.service.calls import GENERATE_JSON, PUB, Plain, failure_of

KEYS = ("key-of-the-variable", "old-key-of-the-file", "new-key-of-the-file")


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("tls") / "ours")


@pytest.fixture(scope="module")
def stranger(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("tls") / "theirs")


def tls_flags(authority):
    certificate, key = authority.issue("server")
    return "--tls-cert", certificate, "--tls-key", key


@pytest.fixture(scope="module")
def keyed(light_server, authority, tmp_path_factory):
    """TLS, with keys from a variable and from a file as Notepad saves it."""
    keys = tmp_path_factory.mktemp("keys") / "keys.txt"
    keys.write_text("\r\n".join(KEYS[1:]) + "\r\n", "utf-8-sig")
    flags = (*tls_flags(authority), "--api-keys-file", keys)
    with light_server(*flags, env={"PHRASEMILL_API_KEYS": KEYS[0]}) as server:
        yield server


@pytest.fixture(scope="module")
def mutual(light_server, authority):
    with light_server(*tls_flags(authority), "--tls-client-ca", authority.certificate) as server:
        yield server


def trusting(authority, identity=None):
    context = ssl.create_default_context(cafile=authority.certificate)
    if identity:
        context.load_cert_chain(*identity)
    return context


def test_every_port_of_every_process_is_on_loopback(server):
    hosts = [
        connection.laddr.ip.removeprefix("::ffff:")
        for process in (server.front(), *server.descendants())
        for connection in process.net_connections()
        if connection.status == psutil.CONN_LISTEN
    ]
    assert set(hosts) == {"127.0.0.1"}


def test_none_of_torchserves_own_variables_reaches_it(torchserve):
    assert "TS_CONFIG_FILE" in torchserve.front().environ()
    assert [name for name in torchserve.java().environ() if name.startswith("TS_")] == []


# Ids of their own, since pytest puts a test's id in the environment that a server inherits.
@pytest.mark.parametrize("key", KEYS, ids=["variable", "old", "new"])
def test_each_key_opens_grpc_and_http(keyed, authority, key):
    with keyed.client(tls_ca=authority.certificate, api_key=key) as client:
        text = client.generate(PUB).text
    headers = {"authorization": f"Bearer {key}"}
    status, reply = keyed.post("generate", GENERATE_JSON, headers=headers, tls=trusting(authority))
    assert (status, reply["text"]) == (200, text)


@pytest.mark.parametrize(("key", "reason"), [(None, "NO_KEY"), (KEYS[0][:-1], "WRONG_KEY")])
def test_without_a_key_nothing_is_answered_or_even_checked(keyed, authority, key, reason):
    with keyed.client(tls_ca=authority.certificate, api_key=key) as client:
        failures = [
            failure_of(client.list_models),
            failure_of(client.generate, PUB, model="absent"),
            failure_of(client.generate_batch, [PUB]),
        ]
    assert {(kind, why) for kind, _, why, _ in failures} == {
        (phrasemill.UnauthenticatedError, reason)
    }
    headers = {"authorization": f"Bearer {key}"} if key else {}
    status, body, replied = fetch(f"{keyed.http}/v1/generate", b"{", headers, trusting(authority))
    assert (status, json.loads(body)["error"]["reason"]) == (401, reason)
    assert replied["www-authenticate"] == "Bearer"


def test_a_key_reaches_no_log_and_no_worker(keyed, authority):
    headers = {"authorization": f"Bearer {KEYS[0]}", "x-request-id": "with-a-key"}
    keyed.post("list-models", {}, headers=headers, tls=trusting(authority))
    wait_until(lambda: "with-a-key" in keyed.log_text())
    (worker,) = keyed.workers()
    assert not any(key in f"{keyed.log_text()}{worker.environ()}{worker.cmdline()}" for key in KEYS)


def test_tls_ports_do_not_answer_in_the_clear(keyed):
    with Plain(keyed) as plain:
        assert plain.start().code().name == "UNAVAILABLE"
    with pytest.raises(OSError):
        fetch(keyed.http.replace("https:", "http:"))


def test_the_client_refuses_a_server_that_it_does_not_trust(keyed, stranger):
    with keyed.client(tls_ca=stranger.certificate, api_key=KEYS[0]) as client:
        assert failure_of(client.generate, PUB)[0] is phrasemill.UnavailableError


def test_probes_and_metrics_need_no_key_or_certificate(keyed, mutual):
    for server in (keyed, mutual):
        assert server.is_ready()
        assert server.metric("ready") == 1


def test_mutual_tls_admits_a_client_of_the_authority(mutual, authority):
    certificate, key = identity = authority.issue("client")
    with mutual.client(tls_ca=authority.certificate, tls_cert=certificate, tls_key=key) as client:
        text = client.generate(PUB).text
    reply = mutual.post("generate", GENERATE_JSON, tls=trusting(authority, identity))[1]
    assert reply["text"] == text


@pytest.mark.parametrize("has_certificate", [False, True])
def test_mutual_tls_refuses_any_other_client(mutual, authority, stranger, has_certificate):
    identity = stranger.issue("client") if has_certificate else ()
    files = dict(zip(("tls_cert", "tls_key"), identity, strict=False))
    with mutual.client(tls_ca=authority.certificate, **files) as client:
        assert failure_of(client.generate, PUB)[0] is phrasemill.UnavailableError
    with pytest.raises(OSError):
        mutual.post("generate", GENERATE_JSON, tls=trusting(authority, identity))


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"address": "http://localhost:50051"}, "address"),
        ({"address": ["localhost:50051", "localhost"]}, "address"),
        ({"api_key": "two\nlines"}, "api_key"),
        ({"tls_cert": __file__}, "tls_cert"),
        ({"tls_ca": "absent.crt"}, "tls_ca"),
    ],
)
def test_a_client_names_the_option_that_cannot_work(options, field):
    assert failure_of(phrasemill.Client, **options)[3] == {"field": field}
