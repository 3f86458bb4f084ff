"""Defines the base class and the field types of our JSON's records, which pydantic both reads and writes."""

from collections.abc import Callable
from datetime import date, datetime
from enum import StrEnum
from typing import Annotated, Any, Self, cast

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    ValidationInfo,
    WrapValidator,
)
from pydantic_core import PydanticUseDefault

from coach.transfer.format import Setting
from coach.transfer.formats.common import json_records
from coach.transfer.formats.common.json_records import Record
from coach.transfer.formats.common.values import as_day, as_moment, member, number, text, texts

LONGEST_KEY = 200


class Shape(BaseModel):
    """One kind of record. A field is named after the attribute that it holds, and its alias is the JSON key."""

    model_config = ConfigDict(allow_inf_nan=False)

    @classmethod
    def read(cls, record: Record, setting: Setting) -> Self:
        return cls.model_validate(record, context=setting)

    def attributes(self, **changed: Any) -> dict[str, Any]:
        """Return the fields as keyword arguments for the class whose attributes they are named after."""
        return vars(self) | changed

    @classmethod
    def write(cls, source: object, **others: Any) -> Record:
        """Build the JSON record, taking each field from `others`, or else from the source's attribute."""
        keyed = {
            field.alias or name: others[name] if name in others else getattr(source, name)
            for name, field in cls.model_fields.items()
        }
        return cls.model_construct(**keyed).model_dump(mode="json", by_alias=True, warnings=False)


def _or_default(value: Any, validate: Callable[[Any], Any]) -> Any:
    try:
        return validate(value)
    except ValidationError:
        raise PydanticUseDefault from None


def _rounded(value: Any) -> Any:
    found = number(value, -(2**53), 2**53)
    return value if found is None else round(found)


def _dated(read: Callable[[Any, Setting], Any]) -> PlainValidator:
    def validate(value: Any, info: ValidationInfo) -> Any:
        return read(value, cast(Setting, info.context))

    return PlainValidator(validate)


def spelt(kind: type[StrEnum]) -> BeforeValidator:
    """Make a validator that accepts an enum's member in any case, with spaces, hyphens or underscores."""
    return BeforeValidator(lambda value: member(kind, value))


# A value that cannot be read takes the field's default, where any other fault has the record skipped.
LENIENT = WrapValidator(_or_default)
WHOLE = BeforeValidator(_rounded)

Text = Annotated[str, PlainValidator(text)]
OptionalText = Annotated[str | None, PlainValidator(lambda value: text(value) or None)]
Key = Annotated[Text, AfterValidator(lambda text: text[:LONGEST_KEY])]
Texts = Annotated[tuple[str, ...], PlainValidator(texts)]
Flag = Annotated[bool, Field(strict=True), LENIENT]
Count = Annotated[int, Field(ge=0, le=1_000_000), WHOLE, LENIENT]
Id = Annotated[int, Field(ge=-(2**53), le=2**53), WHOLE, LENIENT]
Day = Annotated[date | None, _dated(as_day), PlainSerializer(lambda day: day and day.isoformat())]
Moment = Annotated[datetime, _dated(as_moment), PlainSerializer(lambda at: at and json_records.timestamp(at))]
# It keeps its fraction, for records whose order within a second matters.
ExactMoment = Annotated[datetime, _dated(as_moment), PlainSerializer(datetime.isoformat)]
