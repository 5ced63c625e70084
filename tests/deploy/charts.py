"""The chart's variants, and what helm renders from them."""

import json
import os
import subprocess
from pathlib import Path

import yaml

from tests.programs import require_program

DEPLOY = Path(__file__).parents[2] / "deploy"
CHART = DEPLOY / "helm/phrasemill"
NAMESPACE = "shop"

# Each variant's values files, and its values on top of them.
VARIANTS = {
    "cpu": ([], {}),
    "gpu": (
        ["values-gpu.yaml"],
        {
            "runtimeClassName": "nvidia",
            "nodeSelector": {"pool": "gpu"},
            "env": [{"name": "LD_LIBRARY_PATH", "value": "/usr/local/nvidia/lib64"}],
        },
    ),
    "torchserve": (["values-torchserve.yaml"], {}),
    "everything": (
        [],
        {
            "imagePullSecrets": [{"name": "pull"}],
            "settings": {"default-generator": "menus", "cache-size": 1_000_000},
            "models": {"volume": {"persistentVolumeClaim": {"claimName": "models"}}},
            "tls": {"secretName": "server-tls", "mutual": True},
            "apiKeys": {"secretName": "keys"},
            "serviceMonitor": {"enabled": True, "labels": {"release": "prometheus"}},
            "loadtest": {
                "tlsSecretName": "client-tls",
                "volume": {"persistentVolumeClaim": {"claimName": "results"}},
            },
        },
    ),
}


def helm(*command, variant="cpu", **overrides):
    files, values = VARIANTS[variant]
    flags = [f"--values={CHART / name}" for name in files]
    flags += [
        f"--set-json={key}={json.dumps(value)}"
        for layer in ({"image": "phrasemill:test"}, values, overrides)
        for key, value in _leaves(layer)
    ]
    return subprocess.run(
        [require_program("helm"), *command, CHART, f"--namespace={NAMESPACE}", *flags],
        env={**os.environ, "KUBECONFIG": os.devnull},
        capture_output=True,
        text=True,
    )


def render(variant="cpu", release="copy", **overrides):
    rendered = helm("template", release, variant=variant, **overrides)
    assert rendered.returncode == 0, rendered.stderr
    return [each for each in yaml.safe_load_all(rendered.stdout) if each]


def only(objects, kind):
    (found,) = (each for each in objects if each["kind"] == kind)
    return found


def pod_of(objects, kind):
    return only(objects, kind)["spec"]["template"]


def _leaves(values, prefix=""):
    for key, value in values.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
