"""Runs the steps that turn tabs of cells into games. The package's docstring lists them."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from scorekeeper.engine import InputError
from scorekeeper.exchange.limits import TooLargeError
from scorekeeper.exchange.naming_rules import find_named, rules_by_name
from scorekeeper.exchange.reading import CELL, COLUMN, SKIP, LayoutError, Reading
from scorekeeper.exchange.spreadsheet import checks, choosing
from scorekeeper.exchange.spreadsheet.answers import (
    Asker,
    correct_cells,
    layout_answers,
    recall_choices,
)
from scorekeeper.exchange.spreadsheet.captions import is_details_row, unreadable_date
from scorekeeper.exchange.spreadsheet.cells import Tab
from scorekeeper.exchange.spreadsheet.clues import name_in
from scorekeeper.exchange.spreadsheet.dating import ask_for_date, dates_of
from scorekeeper.exchange.spreadsheet.draft_reader import DraftReader
from scorekeeper.exchange.spreadsheet.drafts import Draft
from scorekeeper.exchange.spreadsheet.extras import count_extras
from scorekeeper.exchange.spreadsheet.games import add_games
from scorekeeper.exchange.spreadsheet.guess import guess_layouts
from scorekeeper.exchange.spreadsheet.layout import ColumnRole, Layout, Outline
from scorekeeper.exchange.spreadsheet.parting import GameFinder
from scorekeeper.exchange.spreadsheet.results import spread_results
from scorekeeper.exchange.spreadsheet.running import undo_running_totals
from scorekeeper.exchange.spreadsheet.tables import FoundTable, find_tables
from scorekeeper.wording.basics import counted

_MOST_OUTLINES = 30
_HOW_TO_LAY_OUT = (
    "A table needs the players’ names above or beside their scores, "
    "such as a row “Hole, Ann, Bo” and under it “1, 12, 7”."
)
_TAB_FOR_EACH = "If each tab is one player’s, copy all the rows onto one, with a column “Player”."


def read_tabs(tabs: Sequence[Tab], reading: Reading) -> None:
    """Puts the file's games, questions and warnings on `reading`.

    If the file has tables but cannot be read, it raises `LayoutError`, so that a person can see
    the layouts and correct them.
    """
    reading.is_spreadsheet = True
    for tab in tabs:
        spread_results(tab)
    correct_cells(tabs, reading.answers)
    tables = [table for tab in tabs for table in find_tables(tab)]
    asker = Asker(reading, tables)
    try:
        _make_games(_drafts(tabs, tables, asker), asker)
    except InputError as error:
        if isinstance(error, TooLargeError) or not reading.outlines:
            raise
        reading.games.clear()
        reading.questions |= {each.key: each for each in asker.if_no_games[:1]}
        raise LayoutError(str(error), reading) from None


def _drafts(tabs: Sequence[Tab], tables: list[FoundTable], asker: Asker) -> list[Draft]:
    """Reads every table into drafts, and keeps its outline for the preview."""
    reading = asker.reading
    chosen = layout_answers(tabs, tables, reading.answers)
    recall_choices(chosen, reading)
    reader = DraftReader(asker)
    outlines: dict[object, Outline] = {}
    layouts = guess_layouts(asker, chosen)
    asker.compare_spellings(name for layout in layouts for name in _names_in(layout))
    for layout in layouts:
        table, games = layout.table, []
        _warn_of_rows_above(table, asker)
        if layout.fault:
            reading.warn(f"The table at {table.top_spot().row_name} was left out: {layout.fault}.")
        else:
            games = GameFinder(layout, asker).games()
            reader.read(layout, games)
        if table.heading_key in outlines:
            outlines[table.heading_key].tables += 1
        elif len(outlines) < _MOST_OUTLINES:
            outline = Outline(layout, {entry.row.number for game in games for entry in game})
            outlines[table.heading_key] = outline
            reading.outlines.append(outline)
    return [draft for draft in reader.drafts if choosing.keep_those_who_played(draft, reading)]


def _names_in(layout: Layout) -> Iterator[str]:
    """Yields the names in a table. Those in our own export are known to be different players."""
    table, every = layout.table, layout.columns.every
    if not layout.fault and not every(ColumnRole.STATUS):
        yield from (name_in(table.head(column)) for column in every(ColumnRole.PLAYER))
        yield from (row.at(column).text for column in every(ColumnRole.NAME) for row in table.rows)


def _warn_of_rows_above(table: FoundTable, asker: Asker) -> None:
    """Warns of scores above the table's heading, and asks about an unreadable date there."""
    for row in table.above:
        if len(row.numeric_cells) > 1 and not is_details_row(row):
            asker.leave_out_row(table.spot(row), "it is above the table’s heading")
    if not table.caption.date and (spot := unreadable_date(table.tab, table.above)):
        ask_for_date(spot, asker)


def _make_games(played: list[Draft], asker: Asker) -> None:
    """Checks and dates the drafts. If that leaves no question open, adds them as games."""
    reading = asker.reading
    rules_named = cache(partial(find_named, named=rules_by_name(reading.known_rules)))
    drafts = choosing.join_halves(choosing.only_golf(played, rules_named, reading))
    for draft in drafts:
        draft.count_holes_from_one()
    # A score that is still to be answered would raise doubts that its answer settles.
    if not any(key.startswith((CELL, COLUMN)) for key in reading.questions):
        undo_running_totals(drafts, reading)
        checks.read_zero_totals(drafts, reading)
        checks.ask_about_odd_names(drafts, reading)
        for draft in drafts:
            checks.read_blanks(draft, reading)
    drafts = [draft for draft in drafts if draft.players]
    longest = max((draft.last_hole for draft in drafts), default=0)
    for draft, day in zip(drafts, dates_of(drafts, asker), strict=True):
        draft.day = day
        count_extras(draft, reading)
        checks.settle_length(draft, longest, reading)
    if reading.questions:
        return
    add_games(choosing.without_summaries(drafts, reading), rules_named, reading)
    if reading.questions:
        reading.games.clear()
    elif not reading.games:
        skipped = SKIP in reading.answers.values()
        advice = reading.warnings[:3] or ["All were left out." if skipped else _HOW_TO_LAY_OUT]
        if len(asker.if_no_games) > 1 and reading.outlines[0].tab:
            advice.append(_TAB_FOR_EACH)
        raise InputError(" ".join(["No games were found in the file.", *advice]))
    undated = sum(found.game.played_on is None for found in reading.games)
    if 0 < undated < len(reading.games):
        reading.warn(f"The file gives no date for {counted(undated, 'game')}.", always=True)
