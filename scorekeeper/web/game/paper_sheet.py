"""This page takes a finished paper sheet as a new game, hole by hole or as totals only."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from flask import Blueprint, flash, render_template
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Field, FieldList, StringField, ValidationError
from wtforms.utils import unset_value

from scorekeeper.engine import AWAY, Away, Game
from scorekeeper.engine.limits import MAX_HOLES, MAX_PLAYERS
from scorekeeper.services.access.links import Role
from scorekeeper.services.errors import OtherGamesError
from scorekeeper.services.play import games, setting_up
from scorekeeper.services.play.paper import read_box, read_total
from scorekeeper.services.play.rules_origin import pick_behind
from scorekeeper.store.loading import latest_unfinished
from scorekeeper.web.game.fields import DatedForm, SeatList, SetUpForm, indexes_of, name_in_list
from scorekeeper.web.game.new_game import last_game
from scorekeeper.web.game.views import to_game
from scorekeeper.web.setup.form_ids import form_id, wants_correction
from scorekeeper.web.setup.gate import group_id, needs

blueprint = Blueprint("paper_sheet", __name__)

_PLAYERS_AT_FIRST = 4
_STARTED_SHOWN = 12
HOLES_AT_A_TIME = 9


class _Rows(FieldList):  # type: ignore[type-arg]
    """Holds a row for each hole, with a box under each name. A row is sent under one name."""

    def process(self, formdata: Any, data: Any = unset_value, extra_filters: Any = None) -> None:
        sent = formdata or MultiDict()
        rows = [sent.getlist(f"{self.name}-{hole}") for hole in range(1, MAX_HOLES + 1)]
        holes = max((hole for hole, row in enumerate(rows, 1) if row), default=0)
        boxes = MultiDict(
            (f"{self.name}-{at}-{column}", row[column] if column < len(row) else "")
            for at, row in enumerate(rows[:holes])
            for column in range(len(sent.getlist("player")[:MAX_PLAYERS]))
        )
        super().process(boxes, data)


def _check_named(form: "PaperForm", box: Field) -> None:
    [column] = indexes_of(box)
    if column in form.columns and not box.data.strip():
        raise ValidationError(f"Column {column + 1} has scores but no name.")


def _check_score(form: "PaperForm", box: Field) -> None:
    row, column = indexes_of(box)
    if row < form.holes and form.player[column].data.strip():
        with form.showing_errors(box):
            form.score(row, column)


def _check_total(form: "PaperForm", box: Field) -> None:
    [column] = indexes_of(box)
    if form.totals_only.data and form.player[column].data.strip():
        with form.showing_errors(box):
            form.stated_total(column)


class PaperForm(SetUpForm, DatedForm):
    """Empty columns, and empty rows at the end, are not part of the game.

    The form has both holes and totals. Its `totals_only` switch says which are shown and read.
    """

    says = ("player", "hole", "total", "totals_only", "played_on", "rules", "options")
    player = SeatList(StringField(default="", validators=[_check_named, name_in_list]))
    hole = _Rows(FieldList(StringField(default="", validators=[_check_score])))
    total = SeatList(StringField(default="", validators=[_check_total]))
    totals_only = BooleanField()
    grow = StringField()

    def __init__(self) -> None:
        super().__init__()
        # Each name has one total under it, whatever was sent.
        self.total.fill_to(len(self.player))
        del self.total.entries[len(self.player) :]

    @cached_property
    def columns(self) -> list[int]:
        rows = [self.total.data] if self.totals_only.data else self.hole.data
        down = zip(self.player.data, *rows, strict=True)
        return [at for at, typed in enumerate(down) if "".join(typed).strip()]

    @cached_property
    def holes(self) -> int:
        filled = (hole for hole, row in enumerate(self.hole.data, 1) if "".join(row).strip())
        return 0 if self.totals_only.data else max(filled, default=0)

    def validate_hole(self, _field: Field) -> None:
        if not (self.columns if self.totals_only.data else self.holes):
            raise ValidationError("Type the names across the top, and the scores under them.")
        for hole, row in enumerate(self.hole.data[: self.holes], 1):
            if all(row[column].strip().lower() == AWAY.value for column in self.columns):
                raise ValidationError(f"Someone must play hole {hole}.")

    def score(self, row: int, column: int) -> int | Away:
        return read_box(self.hole[row][column].data, self.player[column].data, row + 1)

    def stated_total(self, column: int) -> int:
        return read_total(self.total[column].data, self.player[column].data)

    def game(self) -> Game:
        names = [self.player[column].data for column in self.columns]
        holes = None if self.totals_only.data else self.holes
        game = games.set_up(self.chosen_rules(), names, holes, played_on=self.played_on.data)
        if self.totals_only.data:
            seats = tuple(
                replace(seat, stated_total=self.stated_total(column))
                for seat, column in zip(game.seats, self.columns, strict=True)
            )
            return replace(game, seats=seats, final=True)
        hands = {
            (row + 1, seat): self.score(row, column)
            for row in range(self.holes)
            for seat, column in enumerate(self.columns, 1)
        }
        return replace(game, hands=hands, final=True)

    def make_room(self) -> None:
        """Adds the boxes of a blank sheet, or those that were asked for."""
        self.player.fill_to((len(self.player) or _PLAYERS_AT_FIRST) + (self.grow.data == "players"))
        self.total.fill_to(len(self.player))
        holes = len(self.hole) or HOLES_AT_A_TIME
        while len(self.hole) < min(
            holes + HOLES_AT_A_TIME * (self.grow.data == "holes"), MAX_HOLES
        ):
            self.hole.append_entry()
        for row in self.hole:
            while len(row) < len(self.player):
                row.append_entry()


@blueprint.route("/paper", methods=["GET", "POST"])
@needs(Role.SCORER)
def show() -> ResponseReturnValue:
    form, saved = PaperForm(), None
    if not form.is_submitted() and (last := last_game()):
        pick = pick_behind(last)
        form.rules.data, form.options.data = pick.key, list(pick.options)
    if form.is_submitted() and not form.grow.data:
        if form.made_already():
            return _to_saved_game()
        try:
            if form.validate():
                with form.showing_errors():
                    setting_up.save_sheet(
                        group_id(), form.game(), form.as_sent, correcting=wants_correction()
                    )
                    return _to_saved_game()
        except OtherGamesError as error:
            [saved] = error.others
    form.make_room()
    page = render_template(
        "paper_sheet.html",
        form=form,
        saved=saved,
        started=latest_unfinished(group_id(), _STARTED_SHOWN),
        most_players=MAX_PLAYERS,
        most_holes=MAX_HOLES,
    )
    return page, 409 if saved else form.status


@blueprint.post("/paper/saved")
@needs(Role.SCORER)
def is_saved() -> ResponseReturnValue:
    """Tells the page's script whether a draft has been saved. It changes nothing."""
    return {"saved": PaperForm().is_repeat()}


def _to_saved_game() -> ResponseReturnValue:
    done = "corrected" if wants_correction() else "saved"
    flash(f"The sheet is {done}. Check these totals against the paper.")
    return to_game(form_id())
