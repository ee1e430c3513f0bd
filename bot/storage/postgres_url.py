"""The options in a PostgreSQL URL. Hosts write them for libpq or Prisma, and asyncpg knows only some."""

import difflib
import os
import re
import socket
from dataclasses import dataclass

from sqlalchemy import URL

from bot.storage import postgres_tls
from bot.storage.failures import Unusable

_FOR_THE_DRIVER = (
    *("host", "port", "dbname", "database", "user", "password", "passfile", "service", "target_session_attrs"),
    *("sslmode", "sslcert", "sslkey", "sslpassword", "sslrootcert", "sslcrl", "sslnegotiation"),
    *("ssl_min_protocol_version", "ssl_max_protocol_version", "krbsrvname", "gsslib"),
)
# Hints for other drivers and for poolers. None of them protects anything.
_NEEDLESS = (
    *("pgbouncer", "pool_mode", "supa", "statement_cache_size", "prepared_statement_cache_size"),
    *("client_encoding", "sslcompression", "sslsni", "uselibpqcompat", "load_balance_hosts"),
    *("max_connection_lifetime", "max_idle_connection_lifetime"),
)
_TCP_SETTINGS = {
    "keepalives_idle": "TCP_KEEPIDLE" if hasattr(socket, "TCP_KEEPIDLE") else "TCP_KEEPALIVE",  # The second is macOS's.
    "keepalives_interval": "TCP_KEEPINTVL",
    "keepalives_count": "TCP_KEEPCNT",
    "tcp_user_timeout": "TCP_USER_TIMEOUT",
}
_NUMBERS = ("connect_timeout", "socket_timeout", "pool_timeout", "connection_limit", "keepalives", *_TCP_SETTINGS)
# Any other option is a setting of the server's, which knows its own names best.
_OURS = (*_NEEDLESS, *_NUMBERS, *postgres_tls.OPTIONS, "schema", "fallback_application_name")
_GUARDS = ("ssl", "gss", "require", "channel", "scram", "oauth")
_CONNECT_SECONDS = 5
_PATIENCE_SECONDS = 10
_CONNECTIONS = 12


@dataclass(frozen=True, repr=False)  # The DSN holds the password.
class Options:
    """A timeout of None is no limit."""

    dsn: str
    connect_timeout: int | None
    command_timeout: int | None
    pool_timeout: int | None
    connections: int
    socket_settings: tuple[tuple[int, int, int], ...]  # Arguments for `setsockopt`.


def options_of(url: URL) -> Options:
    """Raises `Unusable` for a safeguard that is misspelt or cannot be honoured, before any password is sent."""
    given = {name.lower(): values[-1] for name, values in url.normalized_query.items()}
    for name, value in given.items():
        _require_known(name, value)
    numbers = {name: _number(name, given[name]) for name in _NUMBERS if name in given}

    passed = {name: value for name, value in given.items() if name not in _OURS}
    passed |= postgres_tls.driver_options(given)
    if "fallback_application_name" in given:
        passed.setdefault("application_name", os.environ.get("PGAPPNAME") or given["fallback_application_name"])
    # PgBouncer refuses a search path, so the usual one is left unsaid.
    if (schema := given.get("schema", "public")) != "public":
        passed.setdefault("search_path", '"{}"'.format(schema.replace('"', '""')))

    return Options(
        dsn=url.set(drivername="postgresql", query=passed).render_as_string(hide_password=False),
        connect_timeout=numbers.get("connect_timeout", _CONNECT_SECONDS) or None,
        command_timeout=numbers.get("socket_timeout", _PATIENCE_SECONDS) or None,
        pool_timeout=numbers.get("pool_timeout", _PATIENCE_SECONDS) or None,
        connections=min(numbers.get("connection_limit") or _CONNECTIONS, _CONNECTIONS),
        socket_settings=_socket_settings(numbers),
    )


def _require_known(name: str, value: str) -> None:
    known = (*_FOR_THE_DRIVER, *_OURS)
    if name in known:
        return
    if "@" in name + value and name not in {"application_name", "options"}:  # The name may be a part of the password.
        raise Unusable("The database URL has more than one @. In a password, write it as %40.")
    if not name.startswith(_GUARDS):
        return
    if close := difflib.get_close_matches(name, known, n=1, cutoff=0.8):
        raise Unusable(f"The database URL has the unknown option {name!r}. Did you mean {close[0]!r}?")
    raise Unusable(
        f"The database URL has the option {name!r}, which Orienteer cannot honour.\nRemove it if you can do without it."
    )


def _number(name: str, value: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", value):
        raise Unusable(f"In the database URL, {name} must be a whole number, 0 or more.")
    return int(value)


def _socket_settings(numbers: dict[str, int]) -> tuple[tuple[int, int, int], ...]:
    """As in libpq, keepalives are on unless turned off, and 0 or a setting that the system lacks is its default."""
    settings = [(socket.SOL_SOCKET, socket.SO_KEEPALIVE, numbers.get("keepalives", 1))]
    for name, constant in _TCP_SETTINGS.items():
        if numbers.get(name) and hasattr(socket, constant):
            settings.append((socket.IPPROTO_TCP, getattr(socket, constant), numbers[name]))
    return tuple(settings)
