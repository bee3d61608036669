"""One line of JSON Lines to a checked model."""

from datetime import datetime
from typing import Annotated, TypeVar

from pydantic import BaseModel, PlainValidator, ValidationError

from firmware_app.messages import GuidepostError
from firmware_app.settings.values import local_time

Model = TypeVar("Model", bound=BaseModel)
LocalTime = Annotated[datetime, PlainValidator(local_time)]


def parse_line(model: type[Model], line: bytes) -> Model:
    try:
        return model.model_validate_json(line.decode("utf-8-sig", "replace"), strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        problem = first["msg"].removeprefix("Value error, ")
        raise GuidepostError(f"{place}: {problem}" if place else problem) from None
