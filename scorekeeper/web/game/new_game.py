"""New game and Play again."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from wtforms import Field, HiddenField, StringField, SubmitField

from scorekeeper.engine import Game, InputError, Rules
from scorekeeper.engine.limits import MAX_PLAYERS
from scorekeeper.services.access.links import Role
from scorekeeper.services.checks import checked_head_start, checked_length
from scorekeeper.services.errors import NotFoundError, OtherGamesError
from scorekeeper.services.history.overview import latest_games
from scorekeeper.services.play import games, setting_up
from scorekeeper.services.play.house_rules import find_rules
from scorekeeper.services.play.rules_origin import Pick, pick_behind
from scorekeeper.services.play.setting_up import SentForm
from scorekeeper.store.facts import StoredGame
from scorekeeper.web.forms import whole_number
from scorekeeper.web.game.carried_table import carried_table
from scorekeeper.web.game.fields import (
    OtherGamesForm,
    SeatList,
    SetUpForm,
    indexes_of,
    name_in_list,
)
from scorekeeper.web.game.rules_picker import choices_behind
from scorekeeper.web.game.views import following_game, to_game
from scorekeeper.web.setup.clock import today
from scorekeeper.web.setup.form_ids import digest, form_id, renew_form_id
from scorekeeper.web.setup.gate import group_id, needs
from scorekeeper.wording.rules import option_titles
from scorekeeper.wording.setting_up import length_words, setup_words, short_name

blueprint = Blueprint("new_game", __name__)
blueprint.add_app_template_filter(option_titles)
blueprint.add_app_template_filter(short_name)
blueprint.add_app_template_filter(length_words)
blueprint.add_app_template_global(pick_behind)

_FEWEST_ROWS = 4
_SPARE_ROWS = 2


@blueprint.app_template_global()
def rematch(last: StoredGame) -> Game:
    return games.rematch(last, today())


@blueprint.app_template_filter()
def setup_line(game: Game) -> str:
    return setup_words(game.rules, None if game.totals_only else game.holes)


def _check_head_start(form: "NewGameForm", box: Field) -> None:
    with form.showing_errors(box):
        form.head_start_at(*indexes_of(box))


class NewGameForm(SetUpForm, OtherGamesForm):
    says = ("player", "head_start", "dealer", "rules", "options", "holes", "other_holes")
    player = SeatList(StringField(default="", validators=[name_in_list]))
    head_start = SeatList(StringField(default="", validators=[_check_head_start]))
    dealer = StringField(default="0")
    holes = StringField(default="9")
    other_holes = StringField(default="")
    # The game that this one is set up from.
    after = HiddenField(default="")
    differently = SubmitField("We count differently")

    def validate_other_holes(self, field: StringField) -> None:
        if not self.rules.errors:
            with self.showing_errors(field):
                self.length(self.chosen_rules())

    def holes_shown(self, rules: Rules) -> int | None:
        return rules.holes if rules.ends_at else {"9": 9, "18": 18}.get(self.holes.data or "")

    def length(self, rules: Rules) -> int | None:
        if rules.ends_at:
            return None
        typed = self.other_holes.data if self.holes.data == "other" else self.holes.data
        return checked_length(whole_number(typed or "", "The number of holes"))

    def seated(self) -> dict[int, Field]:
        """Gives the boxes that hold a name, by their row."""
        return {at: box for at, box in enumerate(self.player) if box.data.strip()}

    def head_start_at(self, row: int) -> int:
        box, typed = self.seated().get(row), self.head_start.data[row : row + 1]
        if not (box and typed and typed[0].strip()):
            return 0
        return checked_head_start(whole_number(typed[0], f"{box.data}’s head start"))

    def game(self) -> Game:
        rules, rows = self.chosen_rules(), self.seated()
        dealers = (seat for seat, row in enumerate(rows, 1) if str(row) == self.dealer.data)
        return games.set_up(
            rules,
            [box.data for box in rows.values()],
            self.length(rules),
            played_on=today(),
            first_dealer=next(dealers, 1),
            head_starts=[self.head_start_at(row) for row in rows],
        )


@blueprint.get("/new")
@needs(Role.SCORER)
def show() -> str:
    last, begun, news = last_game(), None, ""
    # A device that has played nothing may yet be setting up the table's next game.
    latest = [last] if last else latest_games(group_id())
    data: dict[str, object] = {"after": latest[0].uuid if latest else ""}
    if last:
        following = following_game(last)
        last = following or last
        is_over = last.deleted or last.card.finished
        begun = last if not is_over and (following or not last.game.hands) else None
        # Sending this form would change that empty game, so the form starts from its choices.
        game = last.game if begun and not last.game.hands else rematch(last)
        pick = pick_behind(last)
        data |= _choices(game, pick)
        news = pick.news
    if asked := request.args.get("rules"):
        with suppress(InputError):
            rules = find_rules(group_id(), asked, request.args.getlist("with"))
            data |= choices_behind(rules) | _length_choice(rules, rules.holes)
            news = ""
    data |= carried_table(request.args)
    return _page(NewGameForm(data=data), news=news, begun=begun)


@blueprint.post("/new")
@needs(Role.SCORER)
def start() -> ResponseReturnValue:
    form = NewGameForm()
    if form.differently.data:
        return _to_rules_editor(form)
    if form.made_already():
        return to_game(form_id())
    form.known.data = [*(form.known.data or ()), *form.last_sent.players]
    if form.validate() and not form.ask_about_namesakes(form.seated().values(), "Start the game"):
        try:
            with form.showing_errors():
                after_id = form.after.data or ""
                stored = setting_up.start_at_table(
                    group_id(), form.game(), form.as_sent, today(), after_id, form.decision()
                )
                return to_game(stored.uuid)
        except OtherGamesError as error:
            return _question(form, error)
    return _page(form), 422


@blueprint.post("/games/<game_id>/again")
@needs(Role.SCORER)
def again(game_id: str) -> ResponseReturnValue:
    last = games.get_game(group_id(), game_id)
    if following := following_game(last):
        return to_game(following.uuid)
    game, pick = rematch(last), pick_behind(last)
    sent = SentForm(form_id(), digest(form_id(), game_id))
    try:
        following = setting_up.start_at_table(
            group_id(), game, sent, today(), game_id, joining=True
        )
    except OtherGamesError as error:
        form = NewGameForm(formdata=None, data=_choices(game, pick) | {"after": game_id})
        return _question(form, error, pick.news)
    # The rules may have been edited while the button was on show.
    if setup_line(following.game) != setup_line(game):
        flash(f"These players had set up a game already: {setup_line(following.game)}.")
    elif pick.news:
        flash(f"{pick.news} This one is {setup_line(following.game)}.")
    return to_game(following.uuid)


def last_game() -> StoredGame | None:
    """Gives the game whose choices a form starts from: the one asked for, or this phone's last."""
    game_id = request.args.get("after") or session.get("game", "")
    try:
        return games.get_game(group_id(), game_id, even_deleted=True)
    except NotFoundError:
        return None


def _choices(game: Game, pick: Pick) -> dict[str, object]:
    """Gives the form's data for starting `game`."""
    return {
        "rules": pick.key,
        "options": pick.options,
        **_length_choice(game.rules, game.holes),
        "player": [seat.name for seat in game.seats],
        "head_start": [str(seat.head_start or "") for seat in game.seats],
        "known": [seat.name for seat in game.seats],
        "dealer": str(game.seats.index(game.seat(game.first_dealer))),
    }


def _length_choice(rules: Rules, holes: int) -> dict[str, object]:
    if rules.ends_at:
        return {}
    return (
        {"holes": str(holes)} if holes in (9, 18) else {"holes": "other", "other_holes": str(holes)}
    )


def _to_rules_editor(form: NewGameForm) -> ResponseReturnValue:
    """Opens the editor at the chosen rules. It leads back here, with the table as it was."""
    if not form.rules.validate(form, [NewGameForm.validate_rules]):
        return _page(form), 422
    query: dict[str, Any] = {"from": form.rules.data, "with": form.ticked_options()}
    table = carried_table(MultiDict({field.name: field.raw_data or [] for field in form}))
    return redirect(url_for("rules_editor.new", **query, **table), 303)


def _question(form: NewGameForm, error: OtherGamesError, news: str = "") -> ResponseReturnValue:
    """Asks about the other games. An answer may start a game, so the form gets a new id."""
    renew_form_id()
    return _page(form, news=news, others=error.others), 409


def _page(form: NewGameForm, **context: object) -> str:
    form.player.fill_to(max(_FEWEST_ROWS, len(form.seated()) + _SPARE_ROWS))
    form.head_start.fill_to(len(form.player))
    has_history = any(each.card.finished for each in latest_games(group_id()))
    context["folds_head_starts"] = not has_history and not any(form.head_start.data)
    return render_template("new_game.html", form=form, most=MAX_PLAYERS, **context)
