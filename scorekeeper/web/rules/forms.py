"""These forms turn rules into answers, and answers or a file back into rules."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from flask_wtf.file import FileField, FileRequired
from werkzeug.datastructures import MultiDict
from wtforms import Field, HiddenField, SelectMultipleField, StringField, TextAreaField
from wtforms.form import BaseForm
from wtforms.validators import AnyOf, DataRequired

from scorekeeper.engine import PRESETS, Card, Rules, RulesError, rules_from_data, rules_to_data
from scorekeeper.engine.cards import JOKER, usual_value
from scorekeeper.engine.errors import quoted
from scorekeeper.exchange.rules_file import parse_rules_file
from scorekeeper.web.forms import Form, NumberField
from scorekeeper.wording.basics import number
from scorekeeper.wording.card_questions import in_deck, own_cards, ranks_of
from scorekeeper.wording.questions import OTHER, Heading, RulesQuestion, Style
from scorekeeper.wording.rules_questions import sections

_USUAL_JOKERS = 2
_TABLES = ("pair_bonus", "kind_bonus", "deck", "values", "match_values", "going_out")


class RulesField(HiddenField):
    """Carries rules from one page to the next, as a rules file."""

    def read(self) -> Rules:
        return parse_rules_file((self.data or "").encode())


class RulesFileForm(Form):
    file = FileField(
        "Rules file",
        [FileRequired("Choose a rules file first.")],
        description="A .toml file that someone downloaded or wrote.",
    )


class EditorForm(Form):
    """Holds what the editor sends beside its answers. `offered` is the sample that it showed."""

    start = RulesField()
    starts_from = HiddenField(default="")
    offered = HiddenField(default="")
    sample = SelectMultipleField(validate_choice=False)
    trying = HiddenField(name="try")


class _Stepper(NumberField):
    """Reads a number within the question's range. If none is sent, the answer stays as it was."""

    def __init__(self, question: RulesQuestion, **kwargs: Any) -> None:
        super().__init__(question.ask, blank=None, **kwargs)
        self.question = question

    def _value(self) -> str:
        return super()._value() if self.raw_data or self.data is None else number(self.data)

    def process_formdata(self, valuelist: list[Any]) -> None:
        if not valuelist:
            return
        with suppress(ValueError):
            super().process_formdata(valuelist)
        typed, (low, high) = valuelist[0].strip(), self.question.span
        if not (self.question.blank and not typed) and self.data not in range(low, high + 1):
            instead = f", not {quoted(typed)}" if typed else ""
            span = f"from {number(low)} to {high}"
            raise ValueError(f"“{self.label.text}” needs a whole number {span}{instead}.")


def _fields(question: RulesQuestion, answer: Any) -> Iterator[tuple[str, Any]]:
    """Gives a question's fields by name, filled in with `answer`. Choices go by their tokens."""
    name, tokens = question.field, {choice.value: choice.token for choice in question.choices}
    if question.style is Style.TICKS:
        yield name, SelectMultipleField(validate_choice=False, default=[*map(str, answer)])
    elif question.style is Style.STEPPER:
        yield name, _Stepper(question, default=answer)
    elif question.style is Style.LINE:
        named = DataRequired("These rules need a name.")
        yield name, StringField(validators=[named], default=answer)
    elif question.style is Style.TEXT:
        yield name, TextAreaField(default=answer)
    else:
        other = [OTHER] * (question.style is Style.NUMBER)
        offered = AnyOf([*tokens.values(), *other], f"That is no answer to “{question.ask}”")
        yield name, StringField(validators=[offered], default=tokens.get(answer, OTHER))
        if other:
            yield f"{name}.{OTHER}", _Stepper(question, default=answer)


class HouseRulesForm(BaseForm):
    """The editor's questions, as a form. `start` is the rules that the editor opened with.

    `start` decides which questions there are, and gives any answer that is not in `sent` or in
    `changes`. Afterwards `rules` holds the result, which may be saved if `problem` is None.
    """

    def __init__(
        self,
        start: Rules,
        sent: "MultiDict[str, str] | None" = None,
        changes: dict[str, Any] | None = None,
    ) -> None:
        self.start, self.rules = start, start
        self.sections = sections(start)
        self.questions = {q.key: q for section in self.sections for q in section.questions}
        self.answers = self._answers_of(start) | (changes or {})
        self.problem: RulesError | None = None
        self.wrong: set[str] = set()
        super().__init__(
            [each for key, q in self.questions.items() for each in _fields(q, self.answers[key])]
        )
        self.process(sent)
        if sent is not None or changes:
            self._read()

    def asked(self, part: RulesQuestion | Heading) -> bool:
        if isinstance(part, Heading):
            return any(map(self.asked, part.questions))
        return bool(part.asked(self.answers))

    def refuse(self, problem: RulesError) -> None:
        self.problem = self.problem or problem
        self.wrong.add(problem.key)

    def changes_from(self, rules: Rules) -> dict[str, Any]:
        """Gives those of the answers that differ from the answers for `rules`."""
        before = HouseRulesForm(rules).answers
        answers = ((key, self.answers[key]) for key in self.questions)
        return {key: now for key, now in answers if _plain(now) != _plain(before.get(key))}

    def _answers_of(self, rules: Rules) -> dict[str, Any]:
        data = rules_to_data(rules, whole=True)
        answers: dict[str, Any] = dict.fromkeys(self.questions) | data
        answers |= {f"{table}.{key}": n for table in _TABLES for key, n in data[table].items()}
        for rank in ranks_of(rules):
            if rank == JOKER and rank not in rules.copies:
                answers["deck.joker"] = _USUAL_JOKERS
            elif rank not in rules.copies:
                in_base = PRESETS[rules.base].card_values
                answers[f"values.{rank}"] = in_base.get(Card(rank), usual_value(rank))
        answers |= {key: 0 for key in self.questions if key.endswith(".worth")}
        for row, card in enumerate(own_cards(rules)):
            answers |= {f"own.{row}": str(card), f"own.{row}.worth": rules.value(card)}
        for question in self.questions.values():
            if question.style is Style.LIST:
                # The last choice has no settings, and so fits whatever the others do not.
                answers[question.key] = next(
                    choice.value
                    for choice in question.choices
                    if all(answers[key] == value for key, value in choice.settings.items())
                )
        return answers

    def _read(self) -> None:
        self.validate()
        boxes = {key: self._answering(question) for key, question in self.questions.items()}
        for key, box in boxes.items():
            if not box.errors:
                self.answers[key] = _answer(self.questions[key], box)
        for section in self.sections:
            shown = self.answers["grid"] or not section.needs_cards
            for question in section.questions:
                if (errors := boxes[question.key].errors) and shown and self.asked(question):
                    self.refuse(RulesError(errors[0], question.key))
        try:
            self.rules = rules_from_data(self._settings())
        except RulesError as error:
            self.refuse(error)

    def _answering(self, question: RulesQuestion) -> Field:
        field = self[question.field]
        chose_other = question.style is Style.NUMBER and field.data == OTHER
        return self[f"{question.key}.{OTHER}"] if chose_other else field

    def _settings(self) -> dict[str, Any]:
        """Gives the answers as a rules file would hold them."""
        answers = {
            key: self.answers[key]
            for key, question in self.questions.items()
            if self.answers[key] is not None and (self.asked(question) or not question.void)
        }
        for key, question in self.questions.items():
            if question.style is Style.LIST:
                chosen = answers.pop(key)
                answers |= next(each.settings for each in question.choices if each.value == chosen)
        if "values.joker" not in answers:
            answers["deck.joker"] = 0
        answers["wild"] = [rank for rank in answers.get("wild", ()) if in_deck(rank)(self.answers)]
        settings: dict[str, Any] = {"base": self.start.base} | {table: {} for table in _TABLES}
        for key, value in answers.items():
            table, _, name = key.partition(".")
            if table in _TABLES:
                settings[table][name] = value
            elif table != "own":
                settings[key] = value
            elif not name.endswith(".worth"):
                if value in settings["values"]:
                    raise RulesError("That card is listed twice. Choose it once.", key)
                settings["values"][value] = answers[f"{key}.worth"]
        return settings


def _answer(question: RulesQuestion, field: Field) -> Any:
    if question.style is Style.TICKS:
        return [choice.value for choice in question.choices if choice.token in field.data]
    if question.choices and not isinstance(field, _Stepper):
        return next(choice.value for choice in question.choices if choice.token == field.data)
    return field.data


def _plain(answer: Any) -> Any:
    """Takes out what a browser may change: the order of ticks, and the ends of lines."""
    if isinstance(answer, list):
        return sorted(answer)
    return answer.split() if isinstance(answer, str) else answer
