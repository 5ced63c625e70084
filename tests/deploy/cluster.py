"""A real kube-apiserver on loopback. It has no nodes, so it checks objects and runs none."""

import json
import os
import secrets
import subprocess
import time
from contextlib import ExitStack, contextmanager

from tests.deploy.charts import NAMESPACE
from tests.programs import require_program, running_program
from tests.servers import PATIENCE_SECONDS, free_port

RESTRICTED_NAMESPACE = {
    "apiVersion": "v1",
    "kind": "Namespace",
    "metadata": {
        "name": NAMESPACE,
        "labels": {
            f"pod-security.kubernetes.io/{mode}": "restricted" for mode in ("enforce", "warn")
        },
    },
}


def _object(**properties):
    return {"type": "object", "properties": properties}


_TEXT = {"type": "string"}
# Of the Prometheus Operator's ServiceMonitor, only the fields that the chart uses.
_MONITOR_SPEC = _object(
    selector=_object(matchLabels={"type": "object", "additionalProperties": _TEXT}),
    endpoints={"type": "array", "items": _object(port=_TEXT, path=_TEXT, interval=_TEXT)},
)
SERVICE_MONITOR_DEFINITION = {
    "apiVersion": "apiextensions.k8s.io/v1",
    "kind": "CustomResourceDefinition",
    "metadata": {"name": "servicemonitors.monitoring.coreos.com"},
    "spec": {
        "group": "monitoring.coreos.com",
        "scope": "Namespaced",
        "names": {"kind": "ServiceMonitor", "plural": "servicemonitors"},
        "versions": [
            {
                "name": "v1",
                "served": True,
                "storage": True,
                "schema": {"openAPIV3Schema": _object(spec=_MONITOR_SPEC)},
            }
        ],
    },
}


class Cluster:
    def __init__(self, folder, port, token):
        self._command = [
            require_program("kubectl"),
            f"--server=https://127.0.0.1:{port}",
            f"--certificate-authority={folder / 'apiserver.crt'}",
            f"--token={token}",
            f"--cache-dir={folder / 'cache'}",
        ]

    def kubectl(self, *arguments, objects=()):
        return subprocess.run(
            [*self._command, *arguments],
            input="\n".join(map(json.dumps, objects)),
            # Whoever runs the tests may have a real cluster in their own configuration.
            env={**os.environ, "KUBECONFIG": os.devnull},
            capture_output=True,
            text=True,
        )

    def dry_run(self, objects):
        flags = ["--dry-run=server", "--validate=strict", "--warnings-as-errors"]
        return self.kubectl("apply", *flags, "--filename=-", objects=objects)


@contextmanager
def running_cluster(folder):
    etcd, apiserver = require_program("etcd"), require_program("kube-apiserver")
    store_port, peer_port, port = free_port(), free_port(), free_port()
    store, peer = f"http://127.0.0.1:{store_port}", f"http://127.0.0.1:{peer_port}"
    token, tokens, key = secrets.token_hex(), folder / "tokens.csv", folder / "accounts.key"
    tokens.write_text(f"{token},admin,admin,system:masters\n")
    subprocess.run([require_program("openssl"), "genrsa", "-out", key, "2048"], check=True)
    cluster = Cluster(folder, port, token)
    etcd_command = [
        etcd,
        f"--data-dir={folder / 'etcd'}",
        f"--listen-client-urls={store}",
        f"--advertise-client-urls={store}",
        f"--listen-peer-urls={peer}",
        f"--initial-advertise-peer-urls={peer}",
        f"--initial-cluster=default={peer}",
    ]
    apiserver_command = [
        apiserver,
        f"--etcd-servers={store}",
        f"--cert-dir={folder}",
        f"--secure-port={port}",
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        "--endpoint-reconciler-type=none",
        "--service-cluster-ip-range=10.0.0.0/24",
        f"--token-auth-file={tokens}",
        f"--service-account-key-file={key}",
        f"--service-account-signing-key-file={key}",
        "--service-account-issuer=phrasemill-tests",
    ]
    log = folder / "apiserver.log"
    with ExitStack() as running:
        running.enter_context(running_program(etcd_command, folder / "etcd.log"))
        process = running.enter_context(running_program(apiserver_command, log))
        give_up = time.monotonic() + PATIENCE_SECONDS
        while cluster.kubectl("get", "--raw=/readyz").returncode:
            assert process.poll() is None and time.monotonic() < give_up, log.read_text()[-3000:]
            time.sleep(1)
        needed = [RESTRICTED_NAMESPACE, SERVICE_MONITOR_DEFINITION]
        cluster.kubectl("create", "--filename=-", objects=needed).check_returncode()
        cluster.kubectl("wait", "--for=condition=Established", "crd", "--all").check_returncode()
        yield cluster
