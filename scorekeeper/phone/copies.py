"""A phone may hold the only copy of its games. These views keep track of that, and guard it."""

from flask import Blueprint, flash, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.services.access.links import Role
from scorekeeper.services.copies import elsewhere
from scorekeeper.services.play.games import get_game
from scorekeeper.store.imports import held_games
from scorekeeper.web.files.exporting import archive
from scorekeeper.web.setup.gate import group_id, needs

blueprint = Blueprint("copies", __name__)

# The session remembers this many of the games for which `safety_copy` has given a download.
_DOWNLOADS_REMEMBERED = 20


@blueprint.app_template_global()
def uncopied() -> elsewhere.Uncopied:
    return elsewhere.uncopied(group_id())


@blueprint.app_template_global()
def state_mark() -> str:
    return elsewhere.state_mark(group_id())


@blueprint.app_template_global()
def has_games() -> bool:
    return bool(held_games(group_id()))


@blueprint.post("/send")
@needs(Role.OWNER)
def note() -> ResponseReturnValue:
    """The page posts this once the share sheet has taken the copy, or the player has seen it."""
    if elsewhere.note_copied(group_id(), request.form.get("mark", "")):
        flash("The copy was made. Make sure that it is somewhere other than this phone.")
    else:
        flash("Something has changed since that copy was made, so send another.")
    return redirect(url_for("sending.family"), 303)


@blueprint.post("/games/<game_id>/safety-copy")
@needs(Role.OWNER)
def safety_copy(game_id: str) -> ResponseReturnValue:
    """Gives the archive once for a newly finished game. phone/site/safety_copy.js asks for it.

    Nobody sees whether the download arrives, so it is not noted as a copy.
    """
    stored, downloaded = get_game(group_id(), game_id), session.get("downloaded", [])
    if stored.stamp in downloaded or not elsewhere.is_newly_finished(stored):
        return "", 204
    reply = archive()
    session["downloaded"] = [*downloaded, stored.stamp][-_DOWNLOADS_REMEMBERED:]
    return reply
