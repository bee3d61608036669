"""One line of JSON Lines to a checked model."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError

from firmware_app.messages import GuidepostError

Model = TypeVar("Model", bound=BaseModel)


def parse_line(model: type[Model], line: bytes) -> Model:
    try:
        return model.model_validate_json(line.decode("utf-8-sig", "replace"), strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise GuidepostError(f"{place}: {first['msg']}" if place else first["msg"]) from None
