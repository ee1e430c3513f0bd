"""The settings, from the environment or from `.env` in the working folder."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import NonNegativeInt, PositiveInt, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.host import Trouble

_FILE = Path(".env")
_WRAPPING = " \t\r\n\"'“”‘’"
_EXPECTED = {
    "shard_count": "a whole number, 1 or more",
    "shard_ids": "whole numbers with commas between them, such as 0,1",
    "flood_limit": "a whole number: the commands that a user may start in 10 seconds, or 0 for no limit",
    "server_quota_mb": "a whole number: the megabytes that one server may store, or 0 for no limit",
}


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore", hide_input_in_errors=True)

    discord_token: SecretStr | None = None
    database_url: SecretStr = SecretStr("sqlite:///orienteer.db")
    shard_count: PositiveInt | None = None
    shard_ids: Annotated[list[NonNegativeInt] | None, NoDecode] = None
    flood_limit: NonNegativeInt = 30
    server_quota_mb: NonNegativeInt = 500

    @model_validator(mode="before")
    @classmethod
    def _unwrap(cls, values: dict[str, object]) -> dict[str, str]:
        """Docker's `--env-file` and Windows' `set` both keep quotes and spaces as part of a value."""
        return {name: bare for name, value in values.items() if (bare := str(value).strip(_WRAPPING))}

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, text: str | None) -> list[str] | None:
        return None if text is None else text.removesuffix(",").split(",")

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if self.shard_ids is None:
            return self
        if self.shard_count is None:
            raise Trouble("SHARD_IDS needs SHARD_COUNT: the number of shards in all processes together.")
        if max(self.shard_ids) >= self.shard_count or len(set(self.shard_ids)) < len(self.shard_ids):
            raise Trouble(f"SHARD_IDS must be different numbers from 0 to {self.shard_count - 1}, below SHARD_COUNT.")
        return self


def load() -> Settings:
    try:
        encoding = _encoding() if _FILE.is_file() else None
        return Settings(_env_file=_FILE, _env_file_encoding=encoding)  # type: ignore[call-arg]
    except ValidationError as error:
        names = dict.fromkeys(str(fault["loc"][0]) for fault in error.errors())
        raise Trouble("\n".join(f"{name.upper()} must be {_EXPECTED[name]}." for name in names)) from None
    except OSError as error:
        raise Trouble(f"Cannot read {_FILE.absolute()}: {error.strerror}.") from None


def _encoding() -> str:
    from bot.formats.text.encoding import encoding_of  # It brings in every reader, which would slow a health check.

    if encoding := encoding_of(_FILE.read_bytes()):
        return encoding
    raise Trouble(f"Cannot read {_FILE.absolute()}: save it as UTF-8.")
