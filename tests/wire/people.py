"""Someone in a channel, and the interactions that they can make."""

from dataclasses import dataclass, field, replace

from tests.wire.records import APPLICATION, Channel, Interaction, snowflake, until
from tests.wire.server import GUILD, FakeDiscord

_COMMAND, _COMPONENT, _AUTOCOMPLETE, _SUBMISSION = 2, 3, 4, 5
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_MANAGE_SERVER = 32
_TEXT_BOX = 9


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes


@dataclass(frozen=True)
class Person:
    discord: FakeDiscord
    name: str = "ann"
    channel: int = 100
    guild: int = GUILD
    manages_server: bool = False
    file_limit: int = 10 << 20
    id: int = field(default_factory=snowflake)

    def at(self, channel):
        return replace(self, channel=channel)

    def slash(self, command, /, **options):
        """An option is a str, an int, a bool, a `Person`, a `Channel` or an `Upload`. Write `with_` for `with`."""
        return self._interaction(_COMMAND, self._command(command, options))

    def typing(self, command, /, **options):
        """Ask for suggestions for the last option."""
        return self._interaction(_AUTOCOMPLETE, self._command(command, options, focused=True))

    def tap(self, message, which):
        """`which` is as for `Message.control`. A disabled button is tapped too, as by a lagging client."""
        control = message.control(which)
        assert control, f"no {which!r} on {message}"
        return self._interaction(_COMPONENT, {"component_type": 2, "custom_id": control["custom_id"]}, message)

    def choose(self, message, which, label):
        menu = message.control(which)
        value = next(option["value"] for option in menu["options"] if label in option["label"])
        data = {"component_type": 3, "custom_id": menu["custom_id"], "values": [value]}
        return self._interaction(_COMPONENT, data, message)

    async def text_box(self, opener):
        """Send `opener`, and return what opened its text box: itself, or a tap if the bot was too late."""
        await opener.ask()
        while opener.response["type"] != _TEXT_BOX:
            offer = await until(lambda asked=opener: next((each for each in asked.messages if each.controls), None))
            opener = await self.tap(offer, offer.controls[0]["custom_id"]).ask()
        return opener

    def submit(self, opener, text):
        """Fill in the text box with which the bot answered `opener`."""
        fields = [{"type": 18, "component": {"type": 4, "custom_id": "text", "value": text}}]
        data = {"custom_id": opener.response["data"]["custom_id"], "components": fields}
        return self._interaction(_SUBMISSION, data, opener.source)

    def _user(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}

    def _member(self):
        return {"roles": [], "flags": 0, "permissions": str(_MANAGE_SERVER if self.manages_server else 0)}

    def _command(self, command, options, *, focused=False):
        resolved = {"users": {}, "members": {}, "attachments": {}}
        filled = [{"name": name.rstrip("_"), **self._option(value, resolved)} for name, value in options.items()]
        if focused:
            filled[-1]["focused"] = True
        top, *below = command.split()
        for kind, name in enumerate(reversed(below), 1):
            filled = [{"name": name, "type": kind, "options": filled}]
        return {"id": "1", "type": 1, "name": top, "options": filled, "resolved": resolved}

    def _option(self, value, resolved):
        if isinstance(value, Person):
            key = str(value.id)
            resolved["users"][key], resolved["members"][key] = value._user(), value._member()
            return {"type": 6, "value": key}
        if isinstance(value, Channel):
            resolved["channels"] = {str(value.id): {**value.payload(), "permissions": "0"}}
            return {"type": 7, "value": str(value.id)}
        if isinstance(value, Upload):
            key = str(snowflake())
            self.discord.rest.uploads[key] = value.data
            url = f"http://127.0.0.1:{self.discord.port}/uploads/{key}"
            file = {"id": key, "filename": value.name, "size": len(value.data), "url": url, "proxy_url": url}
            resolved["attachments"][key] = file
            return {"type": 11, "value": key}
        return {"type": _OPTION_TYPES[type(value)], "value": value}

    def _interaction(self, kind, data, source=None):
        number = snowflake()
        channel = self.discord.rest.channels.get(self.channel) or Channel(self.channel, self.guild)
        last = self.discord.rest.last_messages.get(self.channel)
        payload = {
            "id": str(number),
            "token": f"interaction-token-{number}",
            "application_id": APPLICATION,
            "version": 1,
            "type": kind,
            "data": data,
            "guild_id": str(self.guild),
            "channel_id": str(self.channel),
            "channel": {**channel.payload(), "last_message_id": last and str(last)},
            "app_permissions": str(channel.app_permissions),
            "member": {"user": self._user(), **self._member()},
            "attachment_size_limit": self.file_limit,
            **({"message": source.payload()} if source else {}),
        }
        interaction = self.discord.rest.interactions[payload["token"]] = Interaction(
            self.discord.gateway, payload, source
        )
        return interaction
