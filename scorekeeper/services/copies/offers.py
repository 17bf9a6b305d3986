"""Tells whether what a player has offered is a copy or the link of a game, and reads it."""

import re

from scorekeeper.engine import InputError
from scorekeeper.exchange import archive, game_link
from scorekeeper.exchange.copies import Copy
from scorekeeper.exchange.reading import Reading
from scorekeeper.services.files.uploads import Upload

FROM_A_LINK = "A game’s link"
_ARCHIVE = re.compile(rf'"format"\s*:\s*"{archive.FORMAT}"'.encode())
# A link with a whole chat round it is still far shorter than this.
_LONGEST_MESSAGE_BYTES = 1_000_000


def as_copy(upload: Upload) -> Upload | None:
    """Gives an archive as it is, a link's archive unpacked, and None for any other file.

    Only `read_copy` checks what is in the archive.
    """
    if _is_archive(upload.data):
        return upload
    text = _without_zeros(upload.data)[:_LONGEST_MESSAGE_BYTES].decode(errors="ignore")
    return Upload(FROM_A_LINK, game_link.unpack(text)) if game_link.has_link(text) else None


def read_copy(data: bytes, *, any_size: bool = False) -> Copy:
    # Imported late, since the readers and pydantic would add a third to an idle server's memory.
    from scorekeeper.exchange.reader import read_file

    # Anything else is refused unread, since a spreadsheet's faults would only confuse.
    if _is_archive(data) and (copy := read_file(data, Reading(any_size=any_size)).copy):
        return copy
    raise InputError("This is not a copy of games from Golf Scorekeeper.")


def _is_archive(data: bytes) -> bool:
    return _ARCHIVE.search(_without_zeros(data)) is not None


def _without_zeros(data: bytes) -> bytes:
    """We search only for ASCII. Dropping zero bytes lets us find it in UTF-16 text too."""
    return data.replace(b"\0", b"")
