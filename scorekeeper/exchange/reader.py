"""Finds out what kind a file is from its contents, and hands it to the right reader."""

import re
from contextlib import suppress

from scorekeeper.engine import InputError
from scorekeeper.exchange import archive
from scorekeeper.exchange.archive_reader import read_archive
from scorekeeper.exchange.bgstats import read_plays
from scorekeeper.exchange.json_file import parse_json
from scorekeeper.exchange.limits import MAX_FILE_BYTES, MAX_FILE_MEGABYTES, TooLargeError
from scorekeeper.exchange.reading import ENCODING, Reading, TooManyQuestionsError
from scorekeeper.exchange.spreadsheet.delimited import read_delimited
from scorekeeper.exchange.spreadsheet.steps import read_tabs
from scorekeeper.exchange.spreadsheet.workbook import read_workbook
from scorekeeper.exchange.text import ENCODINGS, FALLBACK, decode

_SAVE_AS = "Open it in a spreadsheet program, and save it as .xlsx or .csv."
_TYPE_IN = "Type the scores into a spreadsheet, and import that."
_OTHER_FILES = {
    (b"\xd0\xcf\x11\xe0",): f"an old Excel file (.xls), or one with a password. {_SAVE_AS}",
    (b"%PDF",): f"a PDF. {_TYPE_IN}",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): f"a picture. {_TYPE_IN}",
    (b"{\\rtf",): "rich text. Copy the table in it, and paste that.",
    (b"SQLite format 3",): "a database. A backup is put back by “scorekeeper restore”.",
    (b"\x1f\x8b",): "compressed. Unpack it first.",
}
_JSON = re.compile(r'\s*(?:```\w*\s*|//[^\n]*\n\s*){0,9}(?:\{\s*(?:["}/]|$)|\[\s*[\[\]{"])')
_CONTROL, _MOST_CONTROLS = re.compile("[\1-\x08\x0e-\x19]"), 200
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table|meta)", re.IGNORECASE)


def read_file(data: bytes, reading: Reading) -> Reading:
    """Fills in `reading` and returns it. If any question is open, it has no games."""
    try:
        _read(data, reading)
    except TooLargeError as error:
        if f'"{archive.FORMAT}"'.encode() not in data[:100]:
            raise
        advice = "An archive of your own can be read with “scorekeeper import --any-size”."
        raise TooLargeError(error.fault, advice) from None
    if reading.questions:
        reading.games.clear()
    return reading


def _read(data: bytes, reading: Reading) -> None:
    if len(data) > MAX_FILE_BYTES and not reading.any_size:
        raise TooLargeError(
            f"A file can be at most {MAX_FILE_MEGABYTES} MB, and this one is larger."
        )
    for starts, kind in _OTHER_FILES.items():
        if data.startswith(starts):
            raise InputError(f"This file is {kind}")
    with suppress(TooManyQuestionsError):
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            read_tabs(read_workbook(data), reading)
        else:
            _read_text(_text(data, reading), reading)


def _text(data: bytes, reading: Reading) -> str:
    chosen = reading.answers.get(ENCODING)
    text, guessed = decode(data, chosen)
    if not text.strip():
        raise InputError("The file is empty.")
    if len(_CONTROL.findall(text, 0, 4096)) > _MOST_CONTROLS:
        raise InputError("This is not a file of scores: it is not text, .xlsx or JSON.")
    if guessed or chosen in ENCODINGS:
        warning = (
            f"The file is not UTF-8, so it was read as {ENCODINGS[FALLBACK]} text. If names look "
            "wrong, choose another alphabet."
        )
        reading.choose(ENCODING, "Which alphabet is the file in?", ENCODINGS, FALLBACK, warning)
    return text


def _read_text(text: str, reading: Reading) -> None:
    if _MARKUP.match(text):
        raise InputError(f"This file is a web page or XML, whatever its name says. {_SAVE_AS}")
    if not _JSON.match(text):
        read_tabs([read_delimited(text)], reading)
        return
    data = parse_json(text, any_size=reading.any_size)
    if isinstance(data, dict) and data.get("format") == archive.FORMAT:
        read_archive(data, reading)
    elif isinstance(data, dict) and "plays" in data:
        read_plays(data, reading)
    else:
        raise InputError(
            "This JSON is neither a BG Stats export, which has “plays”, nor a Golf Scorekeeper "
            f"archive, whose “format” is “{archive.FORMAT}”."
        )
