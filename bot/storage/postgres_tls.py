"""The ways in which a URL can ask for a safe connection, put in the terms that asyncpg has.

asyncpg has no channel binding, whose job is to expose a machine in the middle. A full check of the server's
certificate does that job too, so it stands in.
"""

import os
import ssl
from collections.abc import Mapping
from pathlib import Path

from bot.storage.failures import Unusable

_CHOICES = {
    "channel_binding": ("disable", "prefer", "require"),
    "gssencmode": ("disable", "prefer"),
    "sslaccept": ("accept_invalid_certs", "strict"),
    "ssl": ("false", "true", "disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
}
_ASKING_FOR_PROOF = {"channel_binding": "require", "sslaccept": "strict", "ssl": "true", "sslrootcert": "system"}

OPTIONS = tuple(_CHOICES)
UNVERIFIED = (
    "The server's certificate could not be verified. Add sslrootcert=FILE to the URL, with your provider's CA file,\n"
    "and use the host name that the certificate has. If the URL has channel_binding=require, this check stands in\n"
    "for it. To go without both, write sslmode=require&channel_binding=prefer."
)


def driver_options(given: Mapping[str, str]) -> dict[str, str]:
    """The `sslmode` and `sslrootcert` that should replace the URL's own."""
    for name, choices in _CHOICES.items():
        if name in given and given[name] not in choices:
            raise Unusable(f"In the database URL, {name} must be one of these: {', '.join(choices)}.")
    options = {"channel_binding": os.environ.get("PGCHANNELBINDING", ""), **given}
    asking = [f"{name}={value}" for name, value in _ASKING_FOR_PROOF.items() if options.get(name) == value]
    mode = options.get("sslmode") or options.get("ssl")
    if mode == "false":
        mode = "disable"
    if not asking:
        return {"sslmode": mode} if mode else {}
    if mode == "disable":
        raise Unusable(f"The database URL turns TLS off, but {asking[0]} needs it. Remove one of the two.")
    return {"sslmode": "verify-full", "sslrootcert": _authorities(options.get("sslrootcert"), asking[0])}


def _authorities(named: str | None, reason: str) -> str:
    """The host's own choice of authorities comes first, as it trusts fewer than the system does."""
    named = named or os.environ.get("PGSSLROOTCERT")
    usual = Path(os.path.expanduser("~/.postgresql/root.crt"))  # noqa: PTH111 - Path's raises if there is no home.
    if named is None and os.access(usual, os.R_OK):
        return str(usual)
    if named and named != "system":
        return named
    if system := ssl.get_default_verify_paths().cafile:
        return system
    raise Unusable(
        f"For {reason}, the database server's certificate is checked, but this system has no file of authorities.\n"
        "Add sslrootcert=FILE to the URL, with your provider's CA file."
    )
