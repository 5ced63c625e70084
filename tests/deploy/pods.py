"""Runs a rendered pod's container as a process: its image's entry point, arguments and mounts."""

import subprocess
from contextlib import contextmanager

from tests.programs import running_program
from tests.servers import PATIENCE_SECONDS, fetch, free_port, wait_until

PORT_VARIABLES = {
    "grpc": "PHRASEMILL_PORT",
    "http": "PHRASEMILL_HTTP_PORT",
    "admin": "PHRASEMILL_ADMIN_PORT",
}


class Pod:
    """`secrets` maps a Secret's name to its entries, and `claims` a claim's name to a folder."""

    def __init__(self, spec, image, folder, secrets=None, claims=None):
        (self.container,) = spec["containers"]
        self._secrets, self._claims = secrets or {}, claims or {}
        self._root = folder
        self._mounts = [mount["mountPath"] for mount in self.container["volumeMounts"]]
        volumes = {volume["name"]: volume for volume in spec["volumes"]}
        for mount in self.container["volumeMounts"]:
            self._mount(volumes[mount["name"]], folder / mount["mountPath"].lstrip("/"))
        self.folder = folder / self.container.get("workingDir", "/").lstrip("/")
        words = [*image.entrypoint, *self.container.get("args", image.command)]
        self.command = [self._relocate(word) for word in words]
        variables = {each["name"]: self._value(each) for each in self.container.get("env", ())}
        env = {"TMPDIR": "/tmp", **image.env, **variables}
        self.env = {name: self._relocate(value) for name, value in env.items()}
        self.env["PATH"] = image.env["PATH"]
        # In an image, the modules are compiled already.
        self.env["PYTHONPYCACHEPREFIX"] = str(image.root.with_name("bytecode"))
        self.ports = {name: free_port() for name in PORT_VARIABLES}

    def run(self, **env):
        """Runs a container that is expected to end."""
        return subprocess.run(
            self.command,
            **self._options(env),
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )

    @contextmanager
    def serving(self, **env):
        """Yields the gRPC address once the start-up probe passes, then stops as a kubelet does."""
        log = self._root / "tmp/log"
        with running_program(self.command, log, **self._options(env)) as process:
            wait_until(lambda: process.poll() is not None or self.passes("startupProbe"))
            assert process.poll() is None, log.read_text()
            try:
                yield f"localhost:{self.ports['grpc']}"
            finally:
                process.terminate()
                status = process.wait(PATIENCE_SECONDS)
            assert status == 0, log.read_text()

    def passes(self, probe):
        target = self.container[probe]["httpGet"]
        try:
            return fetch(f"http://127.0.0.1:{self.ports[target['port']]}{target['path']}")[0] == 200
        except OSError:
            return False

    def _options(self, overrides):
        loopback = {variable: str(self.ports[name]) for name, variable in PORT_VARIABLES.items()}
        loopback["PHRASEMILL_HOST"] = "127.0.0.1"
        return {"cwd": self.folder, "env": self.env | loopback | overrides}

    def _mount(self, volume, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if "persistentVolumeClaim" in volume:
            path.symlink_to(self._claims[volume["persistentVolumeClaim"]["claimName"]])
            return
        path.mkdir()
        if secret := volume.get("secret"):
            entries = self._secrets[secret["secretName"]]
            for item in secret.get("items", [{"key": key, "path": key} for key in entries]):
                (path / item["path"]).write_text(entries[item["key"]])

    def _value(self, variable):
        if "value" in variable:
            return variable["value"]
        reference = variable["valueFrom"]["secretKeyRef"]
        return self._secrets[reference["name"]][reference["key"]]

    def _relocate(self, word):
        """Moves a path, or a flag's path, that lies on a mount. Any other path stays missing."""
        flag, equals, path = word.rpartition("=")
        mounted = any(path == mount or path.startswith(f"{mount}/") for mount in self._mounts)
        return f"{flag}{equals}{self._root}{path}" if mounted else word
