"""This page shows why one box scores what it does. Its plain forms correct the score."""

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue
from wtforms import Field, StringField

from scorekeeper.engine import Grid, InputError, write_entry
from scorekeeper.services.access.links import Role
from scorekeeper.services.errors import ConflictError
from scorekeeper.services.play import game_settings, hands
from scorekeeper.services.play.changing import Write
from scorekeeper.services.play.games import get_game
from scorekeeper.web.forms import Form, NumberField
from scorekeeper.web.game.views import to_game
from scorekeeper.web.setup.gate import group_id, needs
from scorekeeper.wording.reasons import as_written_note

blueprint = Blueprint("boxes", __name__, url_prefix="/games/<game_id>")

_BOX = "/holes/<int:hole>/seats/<int:seat>"


class WriteForm(Form):
    """A form that says in `shown` what its page displayed, so that it replaces nothing unseen."""

    shown: Field = StringField()

    @property
    def write(self) -> Write:
        shown = None if self.shown.data == "" else self.shown.data
        return Write(shown=shown if self.shown.raw_data else ...)


class ClearForm(WriteForm):
    """The page's `revision` tells whether it showed the box's adjustment, and who went out."""

    revision = NumberField("Revision", blank=None)


class HandForm(WriteForm):
    hand = StringField("Hand", default="")


class OutForm(WriteForm):
    seat = NumberField("The seat that went out")
    shown = NumberField("The seat that was shown", blank=None)


class AdjustmentForm(WriteForm):
    shown = NumberField("The points that were shown", blank=None)
    points = NumberField("Points to add", blank=0, description="Below zero takes points off: −5")
    note = StringField("Why?", default="")


@blueprint.get(_BOX)
@needs(Role.VIEWER)
def show(game_id: str, hole: int, seat: int) -> str:
    return _page(game_id, hole, seat)


@blueprint.post(_BOX)
@needs(Role.SCORER)
def save(game_id: str, hole: int, seat: int) -> ResponseReturnValue:
    form = HandForm()
    if form.validate():
        with form.showing_errors(form.hand):
            try:
                hands.record_hand(group_id(), game_id, hole, seat, form.hand.data or "", form.write)
            except ConflictError as error:
                problem = f"{error} Save again to replace it with yours, or go back to keep it."
                return _page(game_id, hole, seat, problem=problem, hand=form), 409
            return to_game(game_id)
    return _page(game_id, hole, seat, hand=form), 422


@blueprint.post(f"{_BOX}/clear")
@needs(Role.SCORER)
def clear(game_id: str, hole: int, seat: int) -> ResponseReturnValue:
    form = ClearForm()
    write = Write(revision=form.revision.data, shown=form.write.shown)
    try:
        hands.clear_hand(group_id(), game_id, hole, seat, write)
    except ConflictError as error:
        return _page(game_id, hole, seat, problem=str(error)), 409
    return to_game(game_id)


@blueprint.post(f"{_BOX}/adjustment")
@needs(Role.SCORER)
def adjust(game_id: str, hole: int, seat: int) -> ResponseReturnValue:
    form = AdjustmentForm()
    if form.validate():
        with form.showing_errors():
            points, note = form.points.data, form.note.data or ""
            hands.adjust_score(group_id(), game_id, hole, seat, points, note, form.write)
            return to_game(game_id)
    return _page(game_id, hole, seat, adjustment=form), 422


@blueprint.post("/holes/<int:hole>/out")
@needs(Role.SCORER)
def went_out(game_id: str, hole: int) -> ResponseReturnValue:
    form = OutForm()
    if not form.validate():
        raise InputError(form.field_errors[0])
    try:
        hands.record_out(group_id(), game_id, hole, form.seat.data, form.write)
    except ConflictError as error:
        problem = f"{error} If that is wrong, choose again below."
        seat = form.seat.data or error.stored.game.seats[0].number
        return _page(game_id, hole, seat, problem=problem), 409
    return to_game(game_id)


@blueprint.post("/two-decks")
@needs(Role.SCORER)
def two_decks(game_id: str) -> ResponseReturnValue:
    game_settings.use_two_decks(group_id(), game_id)
    return to_game(game_id)


def _page(
    game_id: str,
    hole: int,
    seat: int,
    *,
    problem: str = "",
    hand: HandForm | None = None,
    adjustment: AdjustmentForm | None = None,
) -> str:
    stored = get_game(group_id(), game_id)
    try:
        hands.check_box(stored, hole, seat)
    except InputError as error:
        abort(404, str(error))
    line = stored.card.holes[hole - 1]
    score = line.score(seat)
    made = stored.game.adjustments.get((hole, seat))
    written = str(write_entry(score.entry)) if score else ""
    return render_template(
        "game/box.html",
        stored=stored,
        game=stored.game,
        line=line,
        seat=stored.game.seat(seat),
        score=score,
        grid=score.entry if score and isinstance(score.entry, Grid) else None,
        problem=problem,
        shown=written,
        made=made,
        as_written=as_written_note(stored.game, hole),
        hand=hand or HandForm(formdata=None, hand=written),
        adjustment=adjustment or AdjustmentForm(formdata=None, data=made and made._asdict()),
    )
