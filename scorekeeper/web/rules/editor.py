"""These views make, change and delete a group's house rules, and take them in from a file."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine import PRESETS, Grid, Rules, RulesError, score_hand
from scorekeeper.engine.cards import GAP
from scorekeeper.engine.limits import MAX_NAME
from scorekeeper.engine.rules_validation import overlay
from scorekeeper.exchange.rules_file import MAX_BYTES, parse_rules_file, write_rules_file
from scorekeeper.services.access.links import Role
from scorekeeper.services.errors import NotFoundError
from scorekeeper.services.made_by_forms import AlreadyMadeError
from scorekeeper.services.play import house_rules
from scorekeeper.services.play.games import get_game
from scorekeeper.web.game.carried_table import LENGTH_FIELDS, carried_table
from scorekeeper.web.rules.forms import EditorForm, HouseRulesForm, RulesFileForm
from scorekeeper.web.rules.views import index_page
from scorekeeper.web.setup.form_ids import form_id, wants_correction
from scorekeeper.web.setup.gate import group_id, needs, takes_upload
from scorekeeper.wording.examples import going_out_example, worked_hand

blueprint = Blueprint("rules_editor", __name__)

FIRST_NAME = "Our rules"


@blueprint.route("/rules/new", methods=["GET", "POST"])
@needs(Role.SCORER)
def new() -> ResponseReturnValue:
    """Starts `from` a preset or saved rules, or from the rules of a `game`.

    Saving leads back to that game, or to New game if it has sent its table along.
    """
    if request.method == "POST":
        return _answered(EditorForm())
    if game_id := request.args.get("game"):
        start = get_game(group_id(), game_id).game.rules
    elif key := request.args.get("from"):
        start = house_rules.find_rules(group_id(), key, request.args.getlist("with"))
    else:
        return render_template("rules/start.html", choices=house_rules.rule_choices(group_id()))
    name = house_rules.free_name(group_id(), start.name if _has_own_name(start) else FIRST_NAME)
    return _editor(EditorForm(starts_from=start.name), HouseRulesForm(replace(start, name=name)))


@blueprint.route("/rules/<int:rules_id>/edit", methods=["GET", "POST"])
@needs(Role.SCORER)
def edit(rules_id: int) -> ResponseReturnValue:
    page = EditorForm()
    if page.start.data:
        return _answered(page, rules_id)
    form = HouseRulesForm(house_rules.get_rules(group_id(), rules_id))
    return _editor(page, form, rules_id), 422 if page.is_submitted() else 200


@blueprint.post("/rules/<int:rules_id>/delete")
@needs(Role.SCORER)
def delete(rules_id: int) -> ResponseReturnValue:
    rules = house_rules.delete_rules(group_id(), rules_id)
    flash(f"“{rules.name}” is deleted. Games that began with these rules keep them.")
    return redirect(url_for("home.deleted"), 303)


@blueprint.post("/rules/<int:rules_id>/restore")
@needs(Role.SCORER)
def restore(rules_id: int) -> ResponseReturnValue:
    rules = house_rules.bring_back_rules(group_id(), rules_id)
    return _show(rules, f"“{rules.name}” is back.")


@blueprint.post("/rules/upload")
@needs(Role.SCORER)
@takes_upload
def upload() -> ResponseReturnValue:
    form = RulesFileForm()
    if form.validate():
        with form.showing_errors(form.file):
            file = form.file.data
            rules = _named(parse_rules_file(file.read(MAX_BYTES + 1)), file.filename)
            rules, _ = house_rules.receive_rules(group_id(), rules)
            return _show(rules, "These are among your house rules now.")
    return index_page(form=form), 422


def _has_own_name(rules: Rules) -> bool:
    return rules.name != PRESETS[rules.base].name


def _named(rules: Rules, filename: str) -> Rules:
    """Names rules after their file, if the file gives them no name."""
    if _has_own_name(rules):
        return rules
    stem = re.sub(r"(?i)^.*[/\\]|(\.toml|\.txt)+$", "", filename)
    with suppress(RulesError):
        return overlay(rules, {"name": stem[:MAX_NAME]})
    return replace(rules, name=FIRST_NAME)


def _show(rules: Rules, message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for("rules.show", key=rules.name), 303)


def _answered(page: EditorForm, rules_id: int | None = None) -> ResponseReturnValue:
    form = HouseRulesForm(page.start.read(), page.sent)
    if page.trying.raw_data:
        return _editor(page, form, rules_id)
    if form.problem:
        return _editor(page, form, rules_id), 422
    # Rules that someone has deleted meanwhile are saved anew, so that the answers are not lost.
    stored = house_rules.saved_rules(group_id()).get(rules_id or 0)
    if stored and write_rules_file(stored) not in map(write_rules_file, (form.start, form.rules)):
        return _merged(page, form, stored, rules_id), 409
    try:
        _save(form.rules, rules_id if stored else None)
    except AlreadyMadeError as made:
        return _editor(page, form, rules_id, made=made), 409
    except RulesError as error:
        form.refuse(error)
        return _editor(page, form, rules_id), 422
    if table := carried_table(request.args):
        return _back_to_new_game(form, table)
    if game_id := _game_to_go_back_to():
        return _back_to_game(form.rules, game_id)
    return _show(form.rules, "Saved.")


def _game_to_go_back_to() -> str | None:
    """Gives the id of the game in the address, if the group still has that game."""
    if game_id := request.args.get("game"):
        with suppress(NotFoundError):
            return get_game(group_id(), game_id).uuid
    return None


def _back_to_new_game(form: HouseRulesForm, table: dict[str, Any]) -> ResponseReturnValue:
    # A length that was chosen in the editor is the later choice.
    if form.rules.holes != form.start.holes:
        table = {name: value for name, value in table.items() if name not in LENGTH_FIELDS}
    flash(f"“{form.rules.name}” is saved, and chosen for this game.")
    return redirect(url_for("new_game.show", rules=form.rules.name, **table), 303)


def _back_to_game(rules: Rules, game_id: str) -> ResponseReturnValue:
    flash(f"“{rules.name}” is saved and chosen below, but this game is not scored by it yet.")
    return redirect(url_for("game_settings.change_rules", game_id=game_id, rules=rules.name), 303)


def _save(rules: Rules, rules_id: int | None) -> None:
    try:
        house_rules.save_rules(group_id(), rules, rules_id, form_id())
    except AlreadyMadeError as made:
        if not wants_correction():
            raise
        house_rules.save_rules(group_id(), rules, made.row_id)


def _merged(page: EditorForm, mine: HouseRulesForm, stored: Rules, rules_id: int | None) -> str:
    """Shows the editor again after someone else has saved these rules, with both sets of edits."""
    theirs, changes = HouseRulesForm(stored), mine.changes_from(mine.start)
    form = HouseRulesForm(stored, changes=changes)
    their_changes = [
        (question, answer, key in changes and changes[key] != answer)
        for key, answer in theirs.changes_from(mine.start).items()
        if theirs.asked(question := theirs.questions[key])
    ]
    return _editor(page, form, rules_id, their_changes=their_changes)


def _editor(
    page: EditorForm, form: HouseRulesForm, rules_id: int | None = None, **context: object
) -> str:
    rules = form.rules
    example_hand = worked_hand(rules)
    hand = _sample(page, rules) or example_hand
    return render_template(
        "rules/editor.html",
        form=form,
        rules=rules,
        rules_id=rules_id,
        table=carried_table(request.args),
        game_id=_game_to_go_back_to(),
        start=write_rules_file(form.start),
        starts_from=page.starts_from.data,
        example_hand=example_hand,
        hand=hand,
        score=score_hand(hand, rules),
        deck=[*rules.card_values, *[GAP] * rules.gaps],
        example=going_out_example(rules),
        **context,
    )


def _sample(page: EditorForm, rules: Rules) -> Grid | None:
    """Gives the sample hand once the player has changed it, for as long as it fits the rules."""
    sent = page.sample.data or []
    if sent == (page.offered.data or "").replace("/", " ").split() or len(sent) != rules.size:
        return None
    known = {str(card): card for card in (*rules.card_values, *[GAP] * rules.gaps)}
    usual = worked_hand(rules).cards
    return Grid(tuple(map(known.get, sent, usual)), rules.columns)
