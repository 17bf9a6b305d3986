"""These views take a file, show its preview and questions, import it, and undo that."""

from dataclasses import replace
from difflib import get_close_matches
from urllib.parse import urlencode

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine import InputError, score_game
from scorekeeper.engine.names import name_key
from scorekeeper.exchange.limits import MAX_NAMES_ASKED, MAX_PLAYERS_OFFERED
from scorekeeper.exchange.reading import ROWS, LayoutError
from scorekeeper.services.access.links import Role
from scorekeeper.services.copies.offers import as_copy
from scorekeeper.services.errors import NotFoundError
from scorekeeper.services.files import importing, undoing_imports, uploads
from scorekeeper.services.files.import_plans import Choices, Plan, games_in_words, plan_import
from scorekeeper.services.files.job_lock import file_job_lock
from scorekeeper.services.files.undo_plans import LaterImportError
from scorekeeper.services.play.house_rules import rule_choices
from scorekeeper.services.play.roster import known_players
from scorekeeper.store.imports import past_imports
from scorekeeper.web.copies.adding import to_preview
from scorekeeper.web.files.exporting import files_page
from scorekeeper.web.files.forms import NOT_A_PLAYER, PreviewForm, UploadForm, fingerprint
from scorekeeper.web.setup.form_ids import digest, form_id
from scorekeeper.web.setup.gate import group_id, needs, takes_upload
from scorekeeper.wording.basics import counted

blueprint = Blueprint("importing", __name__, url_prefix="/files")

GAMES_SHOWN = 10


@blueprint.post("/import")
@needs(Role.OWNER)
@takes_upload
def send() -> ResponseReturnValue:
    form = UploadForm()
    if not (upload := form.read_upload()):
        form.file.errors = ["Choose a file, or paste some cells."]
        return files_page(form), 422
    with form.showing_errors(form.file if form.file.data else form.pasted):
        if copy := as_copy(upload):
            return to_preview(copy)
    if form.errors:
        return files_page(form), 422
    token = uploads.keep_upload(group_id(), upload, form_id())
    return _show(token, upload, PreviewForm(fresh=True))


@blueprint.get("/import")
@needs(Role.OWNER)
def choose() -> ResponseReturnValue:
    """Leads to the upload page, since a browser may come back to this address without a file."""
    return redirect(url_for("exchange.index"))


@blueprint.route("/import/<token>", methods=["GET", "POST"])
@needs(Role.OWNER)
def preview(token: str) -> ResponseReturnValue:
    form = PreviewForm()
    try:
        if request.method == "POST" and form.save.raw_data and (saved := _save(token, form)):
            flash(saved)
            return redirect(url_for("exchange.index"), 303)
        upload = uploads.get_upload(group_id(), token)
    except NotFoundError as error:
        # Back after an import leads here, and nothing has gone wrong.
        flash(str(error))
        return files_page(UploadForm(formdata=None)), 404
    return _show(token, upload, form)


def _save(token: str, form: PreviewForm) -> str | None:
    """Imports the file once, and gives the message to show. None means: preview it again."""
    sent_form = digest(token, sorted(form.query.items()))
    # A second tap waits here for the first, and then finds its import.
    with file_job_lock():
        if not past_imports(group_id(), sent_form=sent_form):
            upload = uploads.get_upload(group_id(), token)
            plan = _plan(upload, form)
            if not plan or form.errors or plan.reading.questions:
                return None
            if form.seen.data != fingerprint(form.choices):
                flash("The file now reads differently. Look again, then import it.")
                return None
            importing.run_import(group_id(), upload.name, plan, sent_form)
        if not (done := past_imports(group_id(), sent_form=sent_form)):
            return "All that the file has is here already."
        uploads.drop_upload(group_id(), token)
    return f"Imported {games_in_words(done[0].games, done[0].changed)} from {done[0].name}."


def _show(token: str, upload: uploads.Upload, form: PreviewForm) -> ResponseReturnValue:
    """Shows the preview. A browser's post is redirected to it, so Back never asks to resend."""
    if request.method == "POST" and "text/html" in request.accept_mimetypes.values():
        address = url_for(".preview", token=token)
        return redirect(f"{address}?{urlencode(form.query)}".removesuffix("?"), 303)
    with file_job_lock():
        plan = _plan(upload, form)
        if plan:
            return _page(token, upload.name, plan, form), form.status
    again = UploadForm(formdata=None)
    again.show_paste(upload)
    (again.pasted if again.pasted.data else again.file).errors = form.form_errors
    return files_page(again), 422


def _plan(upload: uploads.Upload, form: PreviewForm) -> Plan | None:
    """Plans the import. If the choices fail, it adds the error to the form and tries fewer."""
    form.validate()
    tries = [form.choices, replace(form.choices, same={}, answers=form.answers), Choices()]
    for at, choices in enumerate(tries):
        if choices in tries[:at]:
            continue
        try:
            return plan_import(group_id(), upload.data, choices)
        except LayoutError as error:
            if not form.errors:
                form.form_errors.append(str(error))
            return Plan(error.reading)
        except InputError as error:
            if form.errors:
                continue
            if form.cell.data:
                form.cell.errors = [str(error)]
            else:
                form.form_errors.append(str(error))
    return None


def _page(token: str, name: str, plan: Plan, form: PreviewForm) -> str:
    # The spreadsheet reader is too slow to import at a phone's start.
    from scorekeeper.exchange.spreadsheet import layout

    first = max(min(form.first.data or 0, len(plan.changes) - 1), 0)
    known = [player.name for player in known_players(group_id())]
    keys = set(map(name_key, known))
    # A name that stands for someone else is shown with the new ones, so that it can be changed.
    keys -= {name_key(n.written) for n in plan.names if name_key(n.written) != name_key(n.player)}
    strangers = [each for each in plan.names if name_key(each.written) not in keys]
    asked, players = strangers[:MAX_NAMES_ASKED], known[:MAX_PLAYERS_OFFERED]
    left_out = form.choices.not_players.union(plan.reading.left_out.values())
    as_shown = replace(form.choices, answers=plan.reading.answers, not_players=left_out)
    days = [each.game.played_on for each in plan.changes if each.game.played_on]
    return render_template(
        "exchange/preview.html",
        token=token,
        name=name,
        plan=plan,
        form=form,
        choices=form.choices,
        assumed=[each for key, each in plan.reading.assumed.items() if key != ROWS],
        seen=fingerprint(as_shown),
        rule_choices=rule_choices(group_id()),
        row_words=layout.ROW_WORDS,
        role_words=layout.ROLE_WORDS,
        first=first,
        shown=GAMES_SHOWN,
        cards=[score_game(each.game) for each in plan.changes[first:][:GAMES_SHOWN]],
        span=(min(days), max(days)) if days else None,
        recognised=[each.player for each in plan.names if name_key(each.written) in keys],
        strangers=asked,
        more_strangers=[each.written for each in strangers[MAX_NAMES_ASKED:]],
        not_a_player=NOT_A_PLAYER,
        players=sorted(players, key=name_key),
        alike={each.written: _alike(each.written, players) for each in asked},
    )


def _alike(name: str, known: list[str]) -> str | None:
    """Finds a known name to suggest. It is only a hint: Ann and Annie may be two people."""
    by_key, key = {name_key(each): each for each in known}, name_key(name)
    starts = [
        each for each in by_key if len(each) > 1 and (key.startswith(each) or each.startswith(key))
    ]
    return next((by_key[each] for each in get_close_matches(key, by_key, 1, 0.75) or starts), None)


@blueprint.route("/imports/<int:import_id>/undo", methods=["GET", "POST"])
@needs(Role.OWNER)
def undo(import_id: int) -> ResponseReturnValue:
    act = undoing_imports.undo_import if request.method == "POST" else undoing_imports.preview_undo
    try:
        past = act(group_id(), import_id)
    except LaterImportError as error:
        status = 409 if request.method == "POST" else 200
        return render_template("exchange/undo_later_first.html", later=error.later), status
    if not past.is_undone:
        return render_template("exchange/undo.html", past=past)
    if request.method == "POST":
        games = f"{counted(past.games, 'game')} removed"
        games += f", and {past.changed} put back" * bool(past.changed)
        flash(f"The import of {past.name} is undone: {games}. {past.left}".strip())
    return redirect(url_for("exchange.index"), 303)


@blueprint.post("/imports/<int:import_id>/restore")
@needs(Role.OWNER)
def restore(import_id: int) -> ResponseReturnValue:
    name = undoing_imports.bring_back_import(group_id(), import_id)
    flash(f"The import of {name} is back.")
    return redirect(url_for("exchange.index"), 303)
