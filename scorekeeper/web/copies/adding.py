"""These views take a copy from a file or a link, say what it will change, and add its games."""

from contextlib import suppress

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine import InputError, score_game
from scorekeeper.exchange import game_link
from scorekeeper.exchange.limits import MAX_NAMES_ASKED, MAX_PLAYERS_OFFERED
from scorekeeper.services.access.links import Role
from scorekeeper.services.copies.news import differences
from scorekeeper.services.copies.offers import FROM_A_LINK, as_copy, read_copy
from scorekeeper.services.copies.plans import CopyPlan, plan_copy
from scorekeeper.services.copies.taking import take_copy
from scorekeeper.services.errors import NotFoundError
from scorekeeper.services.files.job_lock import file_job_lock
from scorekeeper.services.files.uploads import Upload, get_upload, keep_upload
from scorekeeper.services.free_names import first_free
from scorekeeper.services.play.games import get_game
from scorekeeper.store.facts import StoredGame
from scorekeeper.web.copies.forms import AnswersForm, OfferForm
from scorekeeper.web.copies.marks import marks_between
from scorekeeper.web.setup.form_ids import form_id
from scorekeeper.web.setup.gate import group_id, needs, takes_upload

blueprint = Blueprint("adding", __name__, url_prefix="/add")


@blueprint.route("", methods=["GET", "POST"])
@needs(Role.OWNER)
@takes_upload
def offer() -> ResponseReturnValue:
    form = OfferForm()
    if request.method == "POST":
        with form.showing_errors():
            return to_preview(_offered_copy(form))
    return render_template("copies/offer.html", form=form), form.status


def to_preview(copy: Upload) -> ResponseReturnValue:
    token = keep_upload(group_id(), copy, form_id())
    return redirect(url_for("adding.preview", token=token), 303)


def _offered_copy(form: OfferForm) -> Upload:
    if not (upload := form.read_upload()):
        raise InputError("Choose a file, or paste the link of a game.")
    if copy := as_copy(upload):
        return copy
    if form.file.data:
        raise InputError("That file is not a copy of games from Golf Scorekeeper.")
    raise InputError("What was pasted has no game in it. Copy the whole link, and paste again.")


@blueprint.route("/<token>", methods=["GET", "POST"])
@needs(Role.OWNER)
@takes_upload  # There is a field for each question.
def preview(token: str) -> ResponseReturnValue:
    """Shows what the copy would change, and adds it on a POST.

    The copy is kept after it is added, so a second tap or Back finds that nothing is new.
    """
    form, offer_form = AnswersForm(), OfferForm(formdata=None)
    try:
        upload = get_upload(group_id(), token)
    except NotFoundError:
        flash("That copy is no longer waiting here. Choose it or paste it again.")
        return render_template("copies/offer.html", form=offer_form), 404
    with file_job_lock(), offer_form.showing_errors():
        plan = _plan(upload, form)
        if request.method == "POST" and not form.errors:
            if all(each.answer for each in plan.questions):
                return _add(upload, plan)
            flash("Nothing is added until you have answered about each game below.")
        return _preview_page(upload, plan, form), form.status
    # `showing_errors` has caught a fault in the copy, so the player is asked for another.
    offer_form.show_paste(upload)
    return render_template("copies/offer.html", form=offer_form), offer_form.status


def _plan(upload: Upload, form: AnswersForm) -> CopyPlan:
    """If the names cannot be matched as chosen, this says so in the form and plans without them."""
    copy = read_copy(upload.data)
    if form.same:
        with form.showing_errors():
            return plan_copy(group_id(), copy, form.same, form.answer_to)
    return plan_copy(group_id(), copy, answer_to=form.answer_to)


def _add(upload: Upload, plan: CopyPlan) -> ResponseReturnValue:
    if take_copy(group_id(), upload.name, plan):
        done = f"Done: {plan.summary}." if plan.summary else "Done."
        if plan.replaced:
            done += " You can undo that under More, in Import and export."
        flash(done)
    game = _only_game(plan)
    if game and not game.deleted:
        return redirect(url_for("game.show", game_id=game.uuid), 303)
    return redirect(url_for("home.index"), 303)


def _only_game(plan: CopyPlan) -> StoredGame | None:
    """If the copy has just one game, and we hold that game too, this gives our stored one."""
    if len(plan.theirs) == 1:
        with suppress(NotFoundError):
            return get_game(group_id(), plan.theirs[0].uuid, even_deleted=True)
    return None


def _preview_page(upload: Upload, plan: CopyPlan, form: AnswersForm) -> str:
    candidates = plan.candidates
    return render_template(
        "copies/preview.html",
        plan=plan,
        form=form,
        held=_only_game(plan),
        strangers=plan.strangers[:MAX_NAMES_ASKED] if candidates else [],
        candidates=candidates[:MAX_PLAYERS_OFFERED],
        name_as_new=lambda name: first_free(name, candidates),
        link=upload.name == FROM_A_LINK and game_link.pack(upload.data),
        score_game=score_game,
        differences=differences,
        marks_between=marks_between,
    )
