"""API keys and TLS files, read and checked once at the start."""

import hashlib
import re
import ssl
from pathlib import Path

from phrasemill.service.settings import Settings
from phrasemill_core.errors import InvalidArgumentError, UnauthenticatedError


class ApiKeys:
    def __init__(self, settings: Settings) -> None:
        sources = {"--api-keys": settings.api_keys}
        if settings.api_keys_file:
            content = read_file("--api-keys-file", settings.api_keys_file)
            sources["--api-keys-file"] = content.decode("utf-8-sig", errors="replace")
        # Looking up a digest takes a time that tells nothing about the key.
        self._digests: set[bytes] = set()
        for flag, text in sources.items():
            if text is None:
                continue
            keys = text.replace(",", " ").split()
            # An empty secret must never mean an open server.
            if not keys or not all(re.fullmatch(r"[!-~]+", key) for key in keys):
                raise InvalidArgumentError(
                    f"{flag} must hold one or more ASCII keys, parted by commas or white space"
                )
            self._digests.update(map(_digest, keys))

    @property
    def required(self) -> bool:
        return bool(self._digests)

    def check(self, authorization: str | None) -> None:
        if not self._digests:
            return
        scheme, _, key = (authorization or "").partition(" ")
        if scheme.lower() != "bearer":
            raise UnauthenticatedError("send an API key as 'authorization: Bearer KEY'", "NO_KEY")
        if _digest(key.strip()) not in self._digests:
            raise UnauthenticatedError("the API key is not known", "WRONG_KEY")


def check_tls(settings: Settings) -> None:
    """Refuses files that cannot be used, since gRPC would say only that it failed to bind."""
    certificate, key, client_ca = settings.tls_cert, settings.tls_key, settings.tls_client_ca
    if not (certificate or key or client_ca):
        return
    if not (certificate and key):
        raise InvalidArgumentError("TLS needs both --tls-cert and --tls-key")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key, password="")
    except OSError as error:
        raise InvalidArgumentError(
            f"--tls-cert {certificate} and --tls-key {key} are not a PEM certificate "
            f"and its unencrypted key: {error}"
        ) from error
    try:
        if client_ca:
            context.load_verify_locations(client_ca)
    except OSError as error:
        raise InvalidArgumentError(
            f"--tls-client-ca {client_ca} is not a PEM certificate: {error}"
        ) from error


def read_file(flag: str, path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InvalidArgumentError(f"cannot read {flag} {path}: {error.strerror}") from error


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode()).digest()
