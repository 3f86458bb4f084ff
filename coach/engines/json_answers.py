"""Asking the endpoint for JSON, and reading what comes back."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

Model = TypeVar("Model", bound=BaseModel)


def object_schema(**properties: Any) -> dict[str, Any]:
    """As strict mode wants it: every field required, and no others."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def read_json(model: type[Model], raw: str) -> Model:
    """Words around the object are ignored."""
    try:
        return model.model_validate_json(raw[raw.find("{") : raw.rfind("}") + 1])
    except ValidationError:
        raise ValueError("not the object that was asked for") from None
