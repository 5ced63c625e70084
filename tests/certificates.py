"""Throwaway certificates for TLS tests."""

import subprocess

from tests.programs import require_program


class Authority:
    def __init__(self, folder):
        folder.mkdir(parents=True)
        self._folder = folder
        self.certificate, self._key = self._create("authority", "basicConstraints=CA:TRUE")

    def issue(self, name):
        """The files of a certificate and its key, good for a client or a server on loopback."""
        signer = ["-CA", self.certificate, "-CAkey", self._key]
        return self._create(name, "subjectAltName=DNS:localhost,IP:127.0.0.1", *signer)

    def _create(self, name, extension, *signer):
        certificate, key = self._folder / f"{name}.crt", self._folder / f"{name}.key"
        command = [require_program("openssl"), "req", "-x509", "-config", "/dev/null", "-days", "2"]
        command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
        command += ["-subj", f"/CN={name}", "-addext", extension, *signer]
        command += ["-out", certificate, "-keyout", key]
        subprocess.run(command, check=True, capture_output=True)
        return certificate, key
