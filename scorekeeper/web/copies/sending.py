"""These views send the whole history to the family, or one game to anyone."""

from urllib.parse import urljoin

from flask import Blueprint, Response, render_template, request

from scorekeeper.exchange import game_link
from scorekeeper.services.access.links import Role
from scorekeeper.services.copies import outgoing
from scorekeeper.services.installation.startup import current_settings
from scorekeeper.services.play.games import get_game
from scorekeeper.web.files.exporting import download, file_name
from scorekeeper.web.setup.gate import group_id, needs

blueprint = Blueprint("sending", __name__)

# A denser QR code is hard to scan from a phone's screen.
LONGEST_SCANNED_LINK = 1_500


@blueprint.get("/send")
@needs(Role.OWNER)
def family() -> str:
    return render_template("copies/family.html")


@blueprint.get("/games/<game_id>/send")
@needs(Role.SCORER)
def game(game_id: str) -> str:
    stored = get_game(group_id(), game_id)
    packed = game_link.pack(outgoing.archive_of_game(stored))
    # Anyone can open the one-phone site, so there the game is a link to the site, which is the
    # folder above the app. A server lets no outsider in, so it gives the text with no address.
    is_link = not current_settings().machine.serves_others
    text = packed and (urljoin(request.url_root, "..") if is_link else "") + packed
    return render_template(
        "copies/game.html",
        stored=stored,
        text=text,
        is_link=is_link,
        can_be_scanned=is_link and text and len(text) <= LONGEST_SCANNED_LINK,
        file_name=file_name(stored),
    )


@blueprint.get("/games/<game_id>/archive.json")
@needs(Role.SCORER)
def game_file(game_id: str) -> Response:
    stored = get_game(group_id(), game_id)
    return download(outgoing.archive_of_game(stored), file_name(stored), "json")
