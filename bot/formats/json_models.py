"""Another tool's JSON, checked against the shape that its reader expects."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError

from bot.formats import remarks as words
from bot.formats.reading import Unreadable

Model = TypeVar("Model", bound=BaseModel)


def validated(model: type[Model], value: object, source: words.JsonFormat) -> Model:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        field = ".".join(map(str, fault["loc"]))
        if fault["type"] == "too_long":
            raise Unreadable(words.json_field_too_long(source, field)) from None
        raise Unreadable(words.json_field_wrong(source, field)) from None
