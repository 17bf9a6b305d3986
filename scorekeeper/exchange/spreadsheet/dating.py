"""Gives each game its date.

One cell may leave open the order of day and month, or the year. The file's other dates may settle
that, and otherwise the person is asked.
"""

import re
from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from scorekeeper.engine.errors import quoted
from scorekeeper.exchange.reading import BLANK_DATES, DATES, NEW_YEAR, YEAR, Question, Reading
from scorekeeper.exchange.spreadsheet import dates
from scorekeeper.exchange.spreadsheet.answers import Asker
from scorekeeper.exchange.spreadsheet.cells import Spot
from scorekeeper.exchange.spreadsheet.dates import ANY_ORDER, WrittenDate
from scorekeeper.exchange.spreadsheet.drafts import Draft
from scorekeeper.exchange.spreadsheet.layout import ColumnRole
from scorekeeper.exchange.spreadsheet.words import means_no_score
from scorekeeper.wording.basics import capital, counted, listed, long_date

_NO_YEAR = "none"
_HALF_A_YEAR = 6 * 31
_BLANK_MEANS = {"above": "The date above", "none": "No date"}
_ORDERS = {dates.DAY_FIRST: "day", dates.MONTH_FIRST: "month", dates.YEAR_FIRST: "year"}


def dates_of(drafts: Sequence[Draft], asker: Asker) -> list[date | None]:
    """Returns each draft's date. The lists in this module all have one item for each draft."""
    spots = _date_cells(drafts, asker.reading)
    written = [spot and _read_date(spot, asker) for spot in spots]
    orders = _possible_orders(written, asker.reading)
    yearless = [index for index, each in enumerate(written) if each and not each.has_year]
    years: list[int | None] = [None] * len(drafts)
    for index in yearless:
        years[index] = drafts[index].detail(ColumnRole.YEAR).number or drafts[index].caption.year
    # The answer is for the dates that still have no year. If there are none, it replaces the years
    # from titles and the Year column.
    unknown = [index for index in yearless if not years[index]]
    if not unknown and YEAR in asker.reading.answers:
        unknown = yearless
    for index in unknown:
        years[index] = _ask_year(spots[index] or drafts[index].start, asker)
    if any(years):
        _pass_new_year(drafts, written, years, orders[0], asker.reading)
    return [
        _choose_date(spot, each.dates(year or 0), orders, asker)
        if spot and each and (year or each.has_year)
        else None
        for spot, each, year in zip(spots, written, years, strict=True)
    ]


def _possible_orders(written: Sequence[WrittenDate | None], reading: Reading) -> list[str]:
    """Returns the orders that fit every date. A 13/04/2026 anywhere settles 03/04/2026."""
    if (answer := reading.answers.get(DATES)) in _ORDERS:
        return [answer]
    numeric = [each.readings for each in written if each and ANY_ORDER not in each.readings]
    return [order for order in _ORDERS if all(order in each for each in numeric)] or list(_ORDERS)


def _date_cells(drafts: Sequence[Draft], reading: Reading) -> list[Spot | None]:
    """Finds the cell with each game's date. People often date only an evening's first game."""
    spots = [draft.date or draft.caption.date for draft in drafts]
    above = list(spots)
    for index, (before, draft) in enumerate(pairwise(drafts), 1):
        # In our own export, an empty date means that the game has none.
        if before.start.tab.order == draft.start.tab.order and not draft.status:
            above[index] = above[index] or above[index - 1]
    undated = [d for d, own, other in zip(drafts, spots, above, strict=True) if other and not own]
    if not undated:
        return spots
    text = (
        f"There is no date for {counted(len(undated), 'game')}, from "
        f"{undated[0].start.row_name}. What does an empty date mean?"
    )
    answer = reading.choose(BLANK_DATES, text, _BLANK_MEANS)
    return above if answer == "above" else spots


def _read_date(spot: Spot, asker: Asker) -> WrittenDate | None:
    """Reads a cell that should be a date. Text such as "May 2019" gets a warning and no date."""
    text = spot.cell.text
    written = spot.cell.date or dates.expected_date(text)
    if written or means_no_score(text) or text.lower() in ("?", "unknown"):
        return written
    if dates.year_in(text) and len(re.findall(r"\d", text)) == 4:
        asker.reading.warn(f"{quoted(text)} names no day, so its games have no date.")
    else:
        ask_for_date(spot, asker)
    return None


def ask_for_date(spot: Spot, asker: Asker) -> None:
    # Row 0 is the tab's name, which no answer can correct.
    if spot.row.number:
        unread = f"{quoted(spot.cell.text)} in {spot.cell_name} cannot be read as a date."
        asker.ask(spot, f"{unread} What is the date? Write it like 2026-03-14.", if_empty="no date")


def _pass_new_year(
    drafts: Sequence[Draft],
    written: Sequence[WrittenDate | None],
    years: list[int | None],
    order: str,
    reading: Reading,
) -> None:
    """Moves `years` on by one where dates with no year go from autumn to spring.

    That is done only if the dates are mostly in order, either oldest or newest first.
    """
    days = {
        index: each.readings.get(order) or next(iter(each.readings.values()))
        for index, each in enumerate(written)
        if each and not drafts[index].detail(ColumnRole.YEAR).number
    }
    # Each step is in days. One of half a year or more could go either way, and is not counted.
    steps = [31 * (b[1] - a[1]) + b[2] - a[2] for a, b in pairwise(days.values())]
    backward = sum(-_HALF_A_YEAR < step < 0 for step in steps)
    forward = sum(0 < step < _HALF_A_YEAR for step in steps)
    if min(backward, forward) * 4 > max(backward, forward):
        return
    # With no sign of an order, it takes a longer jump back to show that a year has passed.
    months_back = 6 if backward or forward else 9
    # `year` and `month` are the previous game's. `given` is the year that the count started from.
    given, year, month = None, 0, 0
    for index in reversed(days) if backward > forward else days:
        own_year, own_month, _ = days[index]
        if own_year:
            year, month = own_year, own_month
        elif stated := years[index]:
            # Under a title with another year, the count starts again.
            if stated not in (given, year):
                month = 0
            if stated != given or year < stated:
                given = year = stated
            if month - own_month >= months_back and _is_new_year(drafts[index], year, reading):
                year += 1
            years[index], month = year, own_month


def _is_new_year(draft: Draft, year: int, reading: Reading) -> bool:
    """Asks whether `year` ends before this game, unless the person has given the first year."""
    text = f"The month goes back at {draft.start.row_name}. Has a new year begun there?"
    choices = {"yes": f"Yes, it is {year + 1}", "no": f"No, it is still {year}"}
    passes = f"The dates pass New Year, so from {draft.start.row_name} they are in {year + 1}."
    warning = passes if YEAR in reading.answers else ""
    return reading.choose(NEW_YEAR, text, choices, warning=warning) == "yes"


def _ask_year(spot: Spot, asker: Asker) -> int | None:
    """Returns the year that the person gave for dates that have none, or asks for it."""
    answer = asker.reading.answers.get(YEAR, "").strip().lower()
    if re.fullmatch("[0-9]{4}", answer) and dates.EARLIEST <= int(answer) <= dates.LATEST:
        return int(answer)
    if answer != _NO_YEAR:
        text = (
            f"The date {quoted(spot.cell.text)} in {spot.cell_name} has no year. In which year "
            "was the earliest such game played? Dates that pass New Year move on from it. "
            f"Answer “{_NO_YEAR}” to leave them undated."
        )
        asker.reading.ask(Question(YEAR, text))
    return None


def _choose_date(
    spot: Spot, readings: dict[str, date], orders: list[str], asker: Asker
) -> date | None:
    """Returns the cell's one date that fits the file's `orders`. If several do, it asks."""
    fitting = {order: day for order, day in readings.items() if order in (*orders, ANY_ORDER)}
    days = set((fitting or readings).values())
    text, where = quoted(spot.cell.text), spot.cell_name
    if len(days) == 1:
        [day] = days
        if not fitting:
            asker.reading.warn(
                f"The date {text} in {where} cannot be {orders[0]}, "
                f"so it was read as {long_date(day)}."
            )
        return day
    if not fitting:
        ask_for_date(spot, asker)
        return None
    parts = listed((f"the {_ORDERS[order]}" for order in fitting), "or")
    choices = {o: f"{capital(_ORDERS[o])} first: {long_date(day)}" for o, day in fitting.items()}
    question = f"In the date {text}, in {where}, does {parts} come first?"
    asker.reading.choose(DATES, question, choices)
    return None
