"""Fields and base forms that New game, the paper sheet and the seat pages share."""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, ClassVar

from flask import flash
from werkzeug.datastructures import MultiDict
from wtforms import Field, FieldList, HiddenField, SelectMultipleField, StringField, ValidationError
from wtforms.utils import unset_value

from scorekeeper.engine.limits import MAX_PLAYERS
from scorekeeper.engine.names import clean_name, name_key
from scorekeeper.services.checks import checked_date, checked_names
from scorekeeper.services.play.games import get_game
from scorekeeper.services.play.merging import players_now
from scorekeeper.services.play.next_games import Decision, OtherGamesAnswer
from scorekeeper.services.play.roster import KnownPlayer, known_players
from scorekeeper.services.play.setting_up import LastSent, SentForm, last_sent
from scorekeeper.web.forms import DayField, Form
from scorekeeper.web.game.rules_picker import RulesForm
from scorekeeper.web.setup.clock import today
from scorekeeper.web.setup.form_ids import digest, form_id
from scorekeeper.web.setup.gate import group_id
from scorekeeper.wording.basics import listed, long_date

# A page carries the ids of this many players, those who played last.
_PLAYERS_ON_A_PAGE = 200


class SeatList(FieldList):  # type: ignore[type-arg]
    """Holds an input for each seat. They share one name, so that a script can reorder them."""

    def process(self, formdata: Any, data: Any = unset_value, extra_filters: Any = None) -> None:
        self.raw_data = formdata.getlist(self.name) if formdata else []
        typed = enumerate(self.raw_data[:MAX_PLAYERS])
        super().process(MultiDict((f"{self.name}-{at}", text) for at, text in typed), data)

    def validate(self, form: Any, extra_validators: Any = ()) -> bool:
        super().validate(form, extra_validators)
        if any(text.strip() for text in (self.raw_data or [])[MAX_PLAYERS:]):
            self.errors = [*self.errors, f"A game can have at most {MAX_PLAYERS} players."]
        return not self.errors

    def fill_to(self, length: int) -> None:
        while len(self) < min(length, MAX_PLAYERS):
            self.append_entry()


def indexes_of(box: Field) -> list[int]:
    """Gives an input's index in each list that holds it: [2, 0] for "hole-2-0"."""
    return [int(index) for index in box.name.split("-")[1:]]


class RosterField(HiddenField):
    """Carries the id of each player that the page knew, so that a name means the same one later."""

    @cached_property
    def players(self) -> list[KnownPlayer]:
        return known_players(group_id())

    def _value(self) -> str:
        watched = {each.name: each.id for each in self.players[:_PLAYERS_ON_A_PAGE]}
        return json.dumps(watched, ensure_ascii=False, separators=(",", ":"))

    def player_ids(self) -> dict[str, int]:
        """Gives the player that each name stood for when the page opened, by the name's key."""
        try:
            known = json.loads(self.data or "{}")
            return {name_key(name): int(each) for name, each in known.items()}
        except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
            return {}


class NamesForm(Form):
    roster = RosterField()
    # The names that have been tapped, or asked about already.
    known = SelectMultipleField(choices=[], validate_choice=False, default=list)

    @cached_property
    def player_ids(self) -> dict[str, int]:
        """Gives the player that each name on this form stands for, by the name's key."""
        return self.roster.player_ids()

    @cached_property
    def _players_now(self) -> dict[int, KnownPlayer]:
        return players_now(group_id())

    def present_name(self, name: str) -> str:
        """Gives what the player is called now, who may have been renamed or merged since."""
        player = self._players_now.get(self.player_ids.get(name_key(name), 0))
        if player is None or name_key(player.name) == name_key(name):
            return name
        flash(f"{name} is now called {player.name}.")
        return player.name

    def ask_about_namesakes(self, boxes: Iterable[Field], button: str) -> bool:
        """Asks whether a typed name that the group knows is that player. Says whether it asked."""
        told = {name_key(name) for name in self.known.data or ()}
        unasked = {name_key(each.name): each.name for each in self.roster.players}
        asked = {
            box: unasked[key]
            for box in boxes
            if (key := name_key(box.data)) in unasked.keys() - told
        }
        names = list(asked.values())
        for box in asked:
            has, same = ("have", "people") if len(names) > 1 else ("has", names[0])
            box.errors = [
                f"{listed(names)} {has} played here before. The same {same}? "
                f"Tap “{button}” again. Someone else? Add an initial to the name."
            ]
        self.known.data = [*(self.known.data or ()), *names]
        return bool(asked)


class SetUpForm(RulesForm, NamesForm):
    """Makes a game, which takes the form's id. `says` names the fields that describe the game."""

    says: ClassVar[Sequence[str]]
    player: SeatList

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Validating rewrites the names, so they are noted first.
        names = [name for name in self.player.data if name.strip()]
        said = digest(form_id(), *(self[name].data for name in self.says))
        self.as_sent = SentForm(form_id(), said, names)

    @cached_property
    def last_sent(self) -> LastSent:
        return last_sent(group_id(), form_id())

    @cached_property
    def player_ids(self) -> dict[str, int]:
        """Also covers the players whom this form added when it was last sent."""
        return {**self.last_sent.players, **self.roster.player_ids()}

    def is_repeat(self) -> bool:
        """Says whether this form has been saved just as it now stands."""
        return self.last_sent.digest == self.as_sent.digest

    def made_already(self) -> bool:
        """Says whether it is a repeat, and the game that it made is still there."""
        return self.is_repeat() and not get_game(group_id(), form_id(), even_deleted=True).deleted


class OtherGamesForm(Form):
    """Carries the answer to the question about players who sit in another game."""

    answer = StringField()
    shown = SelectMultipleField(choices=[], validate_choice=False, default=list)

    def decision(self) -> Decision:
        answer = next((each for each in OtherGamesAnswer if each == self.answer.data), None)
        return Decision(answer, self.shown.data or ())


def player_name(form: NamesForm, box: Field) -> None:
    """Cleans a name, and follows its player through a rename or a merge."""
    with form.showing_errors(box):
        typed = clean_name(box.data or "")
        box.data = form.present_name(typed)
        if box.data != typed:
            form.known.data = [*(form.known.data or ()), box.data]


def name_in_list(form: Any, box: Field) -> None:
    """Checks a box of `form.player`, which may be empty, against those before it."""
    if (box.data or "").strip():
        player_name(form, box)
        so_far = form.player.entries[: indexes_of(box)[0] + 1]
        if not box.errors:
            with form.showing_errors(box):
                checked_names(each.data for each in so_far if each.data.strip() and not each.errors)


class DatedForm(Form):
    played_on = DayField("Date", default=today)
    # The date in the future that has been asked about.
    date_asked = HiddenField()

    def validate_played_on(self, field: DayField) -> None:
        with self.showing_errors(field):
            checked_date(field.data)
        day = field.data
        if day and day > today() and day != field.object_data and str(day) != self.date_asked.data:
            self.date_asked.data = str(day)
            raise ValidationError(
                f"{long_date(day)} is in the future. Is that the right date? If so, save again."
            )
