"""These pages change a game as a whole. "This game" leads to them."""

from contextlib import suppress

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, Field, StringField

from scorekeeper.engine import InputError, Rules
from scorekeeper.engine.names import clean_note
from scorekeeper.services.access.links import Role
from scorekeeper.services.errors import OtherGamesError
from scorekeeper.services.play import game_settings
from scorekeeper.services.play.games import get_game
from scorekeeper.services.play.house_rules import rule_choices
from scorekeeper.services.play.rules_origin import pick_behind
from scorekeeper.store.facts import StoredGame
from scorekeeper.web.forms import NumberField
from scorekeeper.web.game.fields import DatedForm, OtherGamesForm
from scorekeeper.web.game.rules_picker import RulesForm
from scorekeeper.web.game.views import to_game
from scorekeeper.web.setup.clock import today
from scorekeeper.web.setup.gate import group_id, needs
from scorekeeper.wording.rules import rules_title

blueprint = Blueprint("game_settings", __name__, url_prefix="/games/<game_id>")


class DetailsForm(DatedForm):
    edits = ("played_on", "note")
    note = StringField("Note", default="", description="Such as “At the cabin”")

    def validate_note(self, field: Field) -> None:
        with self.showing_errors(field):
            clean_note(field.data or "")


class LengthForm(OtherGamesForm):
    edits = ("holes",)
    holes = NumberField("Holes in all")
    # The page has said that more holes drop the play-off.
    warned = BooleanField()


class ChangeRulesForm(RulesForm):
    edits = ("rules", "options")
    sure = BooleanField()

    def is_stored(self, rules: Rules) -> bool:
        """Says whether the form chooses these rules, whatever other games' options are ticked."""
        with suppress(InputError):
            return self.chosen_rules() == rules
        return False


@blueprint.get("/more")
@needs(Role.VIEWER)
def more(game_id: str) -> str:
    return render_template("game/more.html", stored=get_game(group_id(), game_id))


@blueprint.route("/details", methods=["GET", "POST"])
@needs(Role.SCORER)
def details(game_id: str) -> ResponseReturnValue:
    stored = get_game(group_id(), game_id)
    form = DetailsForm(obj=stored.game)
    if form.validate_on_submit():
        with form.showing_errors():
            note = form.note.data or ""
            game_settings.set_details(group_id(), game_id, form.played_on.data, note)
            return to_game(game_id)
    return render_template("game/details.html", stored=stored, form=form), form.status


@blueprint.route("/length", methods=["GET", "POST"])
@needs(Role.SCORER)
def length(game_id: str) -> ResponseReturnValue:
    stored = get_game(group_id(), game_id)
    form = LengthForm(obj=stored.game)
    if form.validate_on_submit():
        drops_play_off = stored.game.playoffs and form.holes.data > stored.game.holes
        if drops_play_off and not form.warned.data:
            form.form_errors.append("There has been a play-off, so no hole was added yet.")
        else:
            try:
                with form.showing_errors(form.holes):
                    holes, decision = form.holes.data, form.decision()
                    game_settings.set_length(group_id(), game_id, holes, today(), decision)
                    if drops_play_off:
                        flash("The play-off is dropped. “Every change” can put it back.")
                    return to_game(game_id)
            except OtherGamesError as error:
                return _ask_before_reopening(stored, error, holes=form.holes.data, warned="yes")
    return render_template("game/length.html", stored=stored, form=form), form.status


@blueprint.route("/change-rules", methods=["GET", "POST"])
@needs(Role.SCORER)
def change_rules(game_id: str) -> ResponseReturnValue:
    """The first post shows what the rules would do to the scores; `sure` applies them.

    The rules editor comes back here with the `rules` that it has saved, options and all.
    """
    stored = get_game(group_id(), game_id)
    pick = pick_behind(stored)
    form = ChangeRulesForm(data={"rules": pick.key, "options": pick.options})
    if request.args.get("rules") in rule_choices(group_id()) and not form.is_submitted():
        form.rules.data, form.options.data = request.args["rules"], []
    is_repeat = form.is_submitted() and form.is_stored(stored.game.rules)
    if is_repeat or form.validate_on_submit():
        with form.showing_errors():
            rules = form.chosen_rules()
            if stored.game.hands and not (form.sure.data or is_repeat):
                change = game_settings.preview_rules(stored, rules)
                return render_template(
                    "game/rules_preview.html", stored=stored, form=form, change=change
                )
            game_settings.change_rules(group_id(), game_id, rules)
            flash(f"This game is now {rules_title(rules)}.")
            return to_game(game_id)
    return render_template("game/change_rules.html", stored=stored, form=form), form.status


@blueprint.post("/end")
@needs(Role.SCORER)
def end(game_id: str) -> ResponseReturnValue:
    game_settings.end_early(group_id(), game_id)
    return to_game(game_id)


@blueprint.post("/resume")
@needs(Role.SCORER)
def resume(game_id: str) -> ResponseReturnValue:
    try:
        game_settings.resume(group_id(), game_id, today(), OtherGamesForm().decision())
    except OtherGamesError as error:
        return _ask_before_reopening(get_game(group_id(), game_id), error)
    return to_game(game_id)


def _ask_before_reopening(
    stored: StoredGame, error: OtherGamesError, **fields: object
) -> ResponseReturnValue:
    page = render_template("game/reopen.html", stored=stored, others=error.others, fields=fields)
    return page, 409


@blueprint.post("/delete")
@needs(Role.OWNER)
def delete(game_id: str) -> ResponseReturnValue:
    game_settings.set_deleted(group_id(), game_id, deleted=True)
    session["game"] = game_id  # New game starts from it, and takes its phones along.
    flash("The game is deleted. You can bring it back from here.")
    return redirect(url_for("home.deleted"), 303)


@blueprint.post("/restore")
@needs(Role.OWNER)
def restore(game_id: str) -> ResponseReturnValue:
    game_settings.set_deleted(group_id(), game_id, deleted=False)
    return to_game(game_id)
