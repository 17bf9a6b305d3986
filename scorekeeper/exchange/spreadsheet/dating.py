"""These functions give each game its date, and ask what the file as a whole leaves open."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from scorekeeper.engine.errors import quoted
from scorekeeper.exchange.reading import BLANK_DATES, DATES, YEAR, Question, Reading
from scorekeeper.exchange.spreadsheet import dates
from scorekeeper.exchange.spreadsheet.answers import Asker
from scorekeeper.exchange.spreadsheet.cells import Spot
from scorekeeper.exchange.spreadsheet.dates import PLAIN, WrittenDate
from scorekeeper.exchange.spreadsheet.drafts import Draft
from scorekeeper.exchange.spreadsheet.layout import Role
from scorekeeper.exchange.spreadsheet.words import means_no_score
from scorekeeper.wording.basics import capital, counted, listed, long_date

NO_YEAR = "none"
_BLANK_MEANS = {"above": "The date above", "none": "No date"}
_ORDERS = {dates.DAY_FIRST: "day", dates.MONTH_FIRST: "month", dates.YEAR_FIRST: "year"}


def dates_of(drafts: Sequence[Draft], asker: Asker) -> list[date | None]:
    spots = _spots(drafts, asker.reading)
    written = [spot and _written(spot, asker) for spot in spots]
    numeric = [each.readings for each in written if each and PLAIN not in each.readings]
    # 13/04/2026 anywhere in the file settles 03/04/2026.
    orders = [order for order in _ORDERS if all(order in each for each in numeric)] or list(_ORDERS)
    if (answer := asker.reading.answers.get(DATES)) in _ORDERS:
        orders = [answer]
    short = [at for at, each in enumerate(written) if each and not each.has_year]
    years: list[int | None] = [None] * len(drafts)
    for at in short:
        years[at] = drafts[at].detail(Role.YEAR).number or drafts[at].caption.year
    # An answer is about the dates that the file gives no year, or else about all that lack one.
    for at in [at for at in short if not years[at]] or short * (YEAR in asker.reading.answers):
        years[at] = _year(spots[at] or drafts[at].start, asker)
    if any(years):
        _pass_new_year(drafts, written, years, orders, asker.reading)
    return [
        _date(spot, each.dates(year or 0), orders, asker)
        if spot and each and (year or each.has_year)
        else None
        for spot, each, year in zip(spots, written, years, strict=True)
    ]


def _spots(drafts: Sequence[Draft], reading: Reading) -> list[Spot | None]:
    """Finds each game's date. An evening's is often written for its first game alone."""
    spots = [draft.date or draft.caption.date for draft in drafts]
    numbers = [draft.detail(Role.GAME).number for draft in drafts]
    afresh = numbers.count(1) > 1
    above: dict[int, Spot] = {}
    for at, (before, number) in enumerate(pairwise(numbers), 1):
        if afresh and before and number == before + 1:
            spots[at] = spots[at] or spots[at - 1]
        # Game 1 begins another evening, and so does another tab.
        goes_on = number != 1 and drafts[at].start.tab.order == drafts[at - 1].start.tab.order
        if goes_on and not spots[at] and (spot := spots[at - 1] or above.get(at - 1)):
            above[at] = spot
    if not above:
        return spots
    empty = [at for at in above if drafts[at].has_date_column]
    warning = empty and (
        f"The date is empty for {counted(len(empty), 'game')}, from "
        f"{drafts[empty[0]].start.in_row}, and was read as no date. It may mean the date above."
    )
    question = Question(BLANK_DATES, "What does an empty date mean?", _BLANK_MEANS, "none")
    if reading.assume(question, warning or "") == "above":
        return [above.get(at, spot) for at, spot in enumerate(spots)]
    return spots


def _written(spot: Spot, asker: Asker) -> WrittenDate | None:
    text = spot.cell.text
    written = spot.cell.date or dates.expected_date(text)
    if written or means_no_score(text) or text.lower() in ("?", "unknown"):
        return written
    if dates.year_in(text) and len(re.findall(r"\d", text)) == 4:
        asker.reading.warn(f"{quoted(text)} names no day, so its games have no date.")
    else:
        _ask_date(spot, asker)
    return None


def _ask_date(spot: Spot, asker: Asker) -> None:
    if spot.row.number:
        unread = f"{quoted(spot.cell.text)} in {spot.in_cell} cannot be read as a date."
        asker.ask(spot, f"{unread} What is the date, as 2026-03-14?")


def _pass_new_year(
    drafts: Sequence[Draft],
    written: Sequence[WrittenDate | None],
    years: list[int | None],
    orders: list[str],
    reading: Reading,
) -> None:
    """Adds to `years` where dates that are in order, either way up, go from autumn to spring."""
    days = [
        (at, next((each.readings[o] for o in (*orders, PLAIN) if o in each.readings), (0, 0, 0)))
        for at, each in enumerate(written)
        if each and not drafts[at].detail(Role.YEAR).number
    ]
    # In months. A long step may be either way round the year, so it shows no order.
    steps = [b[1] - a[1] + (b[2] - a[2]) / 31 for (_, a), (_, b) in pairwise(days)]
    back, forth = sum(-6 < step < 0 for step in steps), sum(0 < step < 6 for step in steps)
    if min(back, forth) * 4 > max(back, forth):
        return
    given, year, month = None, 0, 0
    for at, (own_year, own_month, _) in reversed(days) if back > forth else days:
        if own_year:
            year, month = own_year, own_month
            continue
        if (stated := years[at]) is None:
            continue
        if stated != given and stated != year:
            month = 0
        if stated != given or year < stated:
            given = year = stated
        if month - own_month >= (6 if back or forth else 9):
            year += 1
            row = drafts[at].start.in_row
            reading.warn(f"The dates pass New Year, so from {row} they are in {year}.")
        years[at], month = year, own_month


def _year(spot: Spot, asker: Asker) -> int | None:
    answer = asker.reading.answers.get(YEAR, "").strip().lower()
    if re.fullmatch("[0-9]{4}", answer) and dates.EARLIEST <= int(answer) <= dates.LATEST:
        return int(answer)
    if answer != NO_YEAR:
        text = (
            f"The date {quoted(spot.cell.text)} in {spot.in_cell} has no year. In which year were "
            f"such games played? Answer “{NO_YEAR}” to leave them undated."
        )
        asker.reading.ask(Question(YEAR, text))
    return None


def _date(spot: Spot, readings: dict[str, date], orders: list[str], asker: Asker) -> date | None:
    possible = {order: day for order, day in readings.items() if order in (*orders, PLAIN)}
    days, named = {*(possible or readings).values()}, f"{quoted(spot.cell.text)} in {spot.in_cell}"
    if len(days) == 1:
        if not possible:
            read_as = f"so it was read as {long_date(*days)}"
            asker.reading.warn(f"The date {named} cannot be {orders[0]}, {read_as}.")
        return days.pop()
    if not possible:
        _ask_date(spot, asker)
        return None
    parts = listed((f"the {_ORDERS[order]}" for order in possible), "or")
    text = f"In the date {quoted(spot.cell.text)}, in {spot.in_cell}, does {parts} come first?"
    ways = {o: f"{capital(_ORDERS[o])} first: {long_date(day)}" for o, day in possible.items()}
    asker.reading.choose(Question(DATES, text, ways))
    return None
