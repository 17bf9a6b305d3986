"""The classes that describe the house-rules editor. `rules_questions.py` has its questions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

# The answers by each question's key. Most are dotted keys of a rules file: "going_out.add".
Answers = Mapping[str, Any]
OTHER = "other"


class Style(StrEnum):
    CHIPS = "chips"
    LIST = "list"
    MENU = "menu"
    TICKS = "ticks"
    # The usual numbers as chips, and "Other" for the rest.
    NUMBER = "number"
    STEPPER = "stepper"
    LINE = "line"
    TEXT = "text"


@dataclass(frozen=True, slots=True)
class Choice:
    """One answer to a question. If it has `settings`, it answers those other questions too."""

    value: Any
    label: str
    line: str = ""
    settings: Answers = field(default_factory=dict)

    @property
    def token(self) -> str:
        return "" if self.value is None else str(self.value)


def _always(answers: Answers) -> bool:
    return True


@dataclass(frozen=True, slots=True)
class RulesQuestion:
    """One question of the editor.

    `asked` says whether it applies, given the other answers. A question that does not apply keeps
    its answer, unless it is marked `void` because the rules would then be refused.

    `span` is the range of a number, or of a text's length. `blank` is what an empty stepper means,
    where it may be empty.
    """

    key: str
    ask: str
    style: Style
    choices: tuple[Choice, ...] = ()
    hint: str = ""
    span: tuple[int, int] = (0, 0)
    blank: str = ""
    asked: Callable[[Answers], object] = _always
    void: bool = False

    @property
    def field(self) -> str:
        # A field called "matches" would hide the form's own method of that name from scripts.
        return f"ticked.{self.key}" if self.style is Style.TICKS else self.key


@dataclass(frozen=True, slots=True)
class Heading:
    """A title above several short questions. It is shown while any of them is asked."""

    ask: str
    hint: str
    questions: tuple[RulesQuestion, ...]


@dataclass(frozen=True, slots=True)
class Section:
    """A part of the editor. If it has a `title`, it is folded away under that title."""

    title: str
    parts: tuple[RulesQuestion | Heading, ...]
    needs_cards: bool = False

    @property
    def questions(self) -> list[RulesQuestion]:
        return [
            question
            for part in self.parts
            for question in (part.questions if isinstance(part, Heading) else [part])
        ]
