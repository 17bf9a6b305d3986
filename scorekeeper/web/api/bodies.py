"""These models read a request's JSON, or say in a sentence what is wrong with it.

Views import this module as they run, so that pydantic does not slow the app's start.
"""

import json
from datetime import date
from typing import Annotated, Any, Literal, Self

from flask import request
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails, from_json

from scorekeeper.engine import NOBODY
from scorekeeper.engine.errors import InputError, quoted
from scorekeeper.services.play.changing import Write

# The most digits in a number, and the most characters in an id.
_LONGEST = 100

Whole = Annotated[int, Field(gt=-(10**_LONGEST), lt=10**_LONGEST)]
WriteId = Annotated[str, Field(pattern=rf"^[^\x00-\x1f]{{1,{_LONGEST}}}$")]
IsoDate = Annotated[
    date, BeforeValidator(lambda x: date.fromisoformat(x) if isinstance(x, str) else x)
]

# What was expected, by the type of pydantic's error.
_EXPECTED = {
    "int_type": "a whole number",
    "greater_than": f"a number of at most {_LONGEST} digits",
    "less_than": f"a number of at most {_LONGEST} digits",
    "string_type": "text",
    "string_pattern_mismatch": f"1 to {_LONGEST} printable characters",
    "bool_type": "true or false",
    "list_type": "a list",
    "dict_type": "an object",
    "literal_error": "“nobody”",
    "date_type": "a date such as 2026-03-14",
    "value_error": "a date such as 2026-03-14",
}


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)

    @classmethod
    def read(cls) -> Self:
        """Reads the current request's body, or raises an `InputError`."""
        try:
            sent = from_json(request.get_data().decode("utf-8-sig") or "{}")
        except UnicodeError:
            raise InputError("The request must be JSON in UTF-8.") from None
        except ValueError as error:
            raise InputError(f"The request is not valid JSON: {error}.") from None
        if not isinstance(sent, dict):
            raise InputError("The request must be a JSON object.")
        try:
            return cls.model_validate(sent)
        except ValidationError as error:
            raise InputError(_sentence(error.errors())) from None


class RulesBody(Body):
    rules: str | dict[str, Any] = "six"
    options: list[str] = Field([], alias="with")


class ScoreBody(RulesBody):
    hands: list[str | Whole]
    out: Whole | Literal["nobody"] | None = None


class WriteBody(Body):
    id: WriteId | Whole | None = None
    revision: Whole | None = None
    replaces: WriteId | Whole | None = None
    shown: str | Whole | None = None

    @property
    def write(self) -> Write:
        own, replaces = (None if each is None else str(each) for each in (self.id, self.replaces))
        # `null` says that the box was empty. Leaving `shown` out says nothing.
        shown = self.model_dump(exclude_unset=True).get("shown", ...)
        return Write(own, self.revision, replaces, NOBODY if shown == "nobody" else shown)


class NewGameBody(RulesBody, WriteBody):
    players: list[str]
    holes: Whole | None = None
    first_dealer: Whole = 1
    head_starts: list[Whole] = []
    played_on: IsoDate | None = None
    note: str = ""


class PlayOffBody(WriteBody):
    hand: str | Whole


class HandBody(PlayOffBody):
    went_out: bool | None = None


class OutBody(WriteBody):
    seat: Whole | Literal["nobody"]


class AdjustmentBody(WriteBody):
    points: Whole
    note: str = ""


class UndoBody(WriteBody):
    undoes: WriteId


def _sentence(errors: list[ErrorDetails]) -> str:
    """Turns pydantic's errors into one sentence about the first wrong field."""
    # A misspelt field is also a missing one, and the misspelling is the better clue.
    first = min(errors, key=lambda error: error["type"] != "extra_forbidden")
    if first["type"] == "extra_forbidden":
        return f"{quoted(str(first['loc'][0]))} is not a field of this request."
    if first["type"] == "missing":
        return f"The request needs {_subject(first)}."
    # A field that may be of several types has an error for each.
    expected = [_EXPECTED[each["type"]] for each in errors if _subject(each) == _subject(first)]
    return f"{_subject(first)} must be {' or '.join(expected)}, not {_shown(first['input'])}."


def _subject(error: ErrorDetails) -> str:
    field, *within = error["loc"]
    item = f"Item {within[0] + 1} of " if within and isinstance(within[0], int) else ""
    return f"{item}“{field}”"


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value)
    return quoted(value) if isinstance(value, str) else text[:40] + "…" * (len(text) > 40)
