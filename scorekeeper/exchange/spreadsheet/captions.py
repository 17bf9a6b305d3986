"""These functions read what is written around a table: its date, rules, title and note."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from scorekeeper.exchange.spreadsheet.cells import Cell, CellType, Row, Spot, Tab, read_cell
from scorekeeper.exchange.spreadsheet.dates import MONTHS, find_date, year_in
from scorekeeper.exchange.spreadsheet.words import Word, plain, word_of

_ABOUT = (Word.DATE, Word.YEAR, Word.GAME, Word.RULES, Word.LENGTH, Word.NOTE)
# A date beside one of these is not the day of a game.
_OF_THE_FILE = re.compile(
    r"\b(?:export|print|updat|generat|creat|modif|download|saved|edited|revis|report|as of|since"
    r"|until|stand\b)"
)
_LIKE_A_DATE = re.compile(
    r"(?<![\d.])\d\d?(?:\.? (?P<month>[^\W\d]{3,14}),? |[-/.]\d\d?[-/.])(?:19|20)\d\d(?!\d)"
)
_ANY_SHEET = re.compile(
    r"golf|cards?|(?:score)?(?:sheet|card)s?|tabelle|feuil+e?|blad|hoja|foglio|results|log|family"
    r"|our|the|all|nine|untitled|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
)
_GAME_NUMBER = re.compile(r"\bgame (?:# )?(\d{1,4})\b")


@dataclass(frozen=True, slots=True)
class Caption:
    """`date` may hold more than the date. `game` is the 2 of "Game 2"."""

    date: Spot | None = None
    year: int | None = None
    rules: str = ""
    note: str = ""
    title: str = ""
    game: int | None = None
    # The date heads an evening, and "Game 1" has a line of its own below it.
    for_several: bool = False


def is_labelled(row: Row) -> bool:
    """ "Game, 3" or "Date, 14 March 2026, Holes, 9": there may be a number, but it is no score."""
    filled = row.filled
    labels, values = filled[::2], filled[1::2]
    if len(labels) != len(values) or any(cell.word for cell in values):
        return False
    return all(cell.word in _ABOUT for cell in labels) and (
        len(values) > 1 or values[0].kind is not CellType.TEXT or labels[0].word in _ABOUT[3:]
    )


def read_captions(
    tab: Tab, rows: Iterable[Row], caption: Caption, *, titles: bool = False
) -> Caption:
    """Gives `caption` with what these rows add to it. With `titles`, other text is its title."""
    for row in rows:
        text = " ".join(cell.text for cell in row.filled)[:200]
        phrase = plain(text)
        if _OF_THE_FILE.search(phrase):
            continue
        date, game = _date(tab, row, text), _GAME_NUMBER.search(phrase)
        if date:
            caption = replace(caption, date=date, for_several=False)
        elif year := year_in(text):
            caption = replace(caption, year=year)
        if game:
            several = caption.for_several or (not date and game[1] == "1" and bool(caption.date))
            caption = replace(caption, game=int(game[1]), for_several=several)
        rules, note = _value(row, Word.RULES), _value(row, Word.NOTE)
        if titles and not (rules or note) and (title := _title(row)):
            caption = replace(caption, title=title)
        caption = replace(caption, rules=rules or caption.rules, note=note or caption.note)
    return caption


def unread_date(tab: Tab, rows: Iterable[Row]) -> Spot | None:
    """A day, a month that we do not know or that has no such day, and a year."""
    for row in rows:
        for at, cell in enumerate(row.cells):
            found = None if cell.date else _LIKE_A_DATE.search(cell.text)
            if found and not _OF_THE_FILE.search(plain(cell.text)):
                month = plain(found["month"] or "")
                if not word_of(month) and month not in ("card", "golf"):
                    return Spot(tab, row, at)
    return None


def tab_caption(tab: Tab) -> Caption:
    """The tab's name stands as a cell in row 0."""
    name = Row(0, [read_cell(tab.name)])
    date = Spot(tab, name, 0) if name.cells[0].date else None
    return Caption(date, year_in(tab.name), title=_title(name))


def is_title(cell: Cell) -> bool:
    """Whether the text says more than its date, the game's number and that these are scores."""
    if cell.kind is not CellType.TEXT or cell.word or cell.counts:
        return False
    words = re.findall(r"[^\W\d]{3,}", plain(cell.text))
    return not all(word in MONTHS or word_of(word) or _ANY_SHEET.fullmatch(word) for word in words)


def _title(row: Row) -> str:
    texts = [cell for cell in row.filled if cell.kind is not CellType.DATE]
    return texts[0].text if len(texts) == 1 and is_title(texts[0]) else ""


def _date(tab: Tab, row: Row, text: str) -> Spot | None:
    dated = [at for at, cell in enumerate(row.cells) if cell.date]
    if len({row.cells[at].text for at in dated}) > 1:
        return None
    if not dated:
        label = next((at for at, cell in enumerate(row.cells) if cell.word is Word.DATE), 0)
        told = row.at(label).word is Word.DATE and row.at(label + 1).text
        return Spot(tab, row, label + 1) if told and not row.at(label + 1).word else None
    cell = row.cells[at := dated[0]]
    if cell.date and not cell.date.has_year and (joined := find_date(text)):
        # Unquoted, "Dec 24, 2025" is two cells.
        row = Row(row.number, [*row.cells[:at], replace(cell, date=joined)])
    return Spot(tab, row, at)


def _value(row: Row, word: Word) -> str:
    for at, cell in enumerate(row.cells):
        label, colon, value = cell.text.partition(":")
        if cell.word is word and not value.strip():
            return row.at(at + 1).text
        if colon and word_of(plain(label)) is word:
            return value.strip()
    return ""
