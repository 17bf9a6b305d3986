"""This module words the review of a year or a season."""

from collections.abc import Mapping, Sequence

from scorekeeper.engine.stats.leaderboard import Leaderboard, Measure
from scorekeeper.engine.stats.records import Record
from scorekeeper.engine.stats.review import Improvement, Pair
from scorekeeper.wording.basics import number
from scorekeeper.wording.highlights import Remark, matched_by
from scorekeeper.wording.history import decimal, short_date, some_names
from scorekeeper.wording.leaderboard import wins_note


def champions(names: Sequence[str], period: str, *, is_over: bool) -> tuple[str, str]:
    """Gives the headline in two parts, such as "Ann" and "Champion of 2026"."""
    if not names:
        return period, "Nobody has played enough for a place"
    title = "Champion" if is_over else "Leader"
    line = f"Joint {title.lower()}s of {period}" if names[1:] else f"{title} of {period}"
    return some_names(names, 2), line if is_over else f"{line} so far"


def why_first(board: Leaderboard) -> str:
    """Gives the figure that put the champions first, as a sentence."""
    if not board.leaders:
        return ""
    tally = board.leaders[0].tally
    if board.measure is Measure.AVERAGE:
        return f"First by average, with {decimal(tally.average)} a hole."
    return "First by wins." if board.leaders[1:] else f"First by wins: {wins_note(tally)}."


def improvement(found: Improvement, names: Mapping[int, str]) -> Remark:
    before, after = (decimal(float(each)) for each in (found.before, found.after))
    text = (
        f"{names[found.player_id]} went from {before} a hole in their first {found.games} games "
        f"to {after} in their last {found.games}."
    )
    return Remark("Most improved", text)


def best_hand(record: Record, names: Mapping[int, str]) -> Remark:
    first, *others = (names[each.result.player_id] for each in record.holders)
    day = short_date(record.holders[0].result.played_on)
    return Remark(
        "Best hand", f"{first} scored {number(record.mark)} on {day}.{matched_by(others)}"
    )


def rivalry(pair: Pair, names: Mapping[int, str]) -> Remark:
    text = (
        f"In all {pair.games} games together, {names[pair.player_id]} finished ahead in "
        f"{pair.ahead} and {names[pair.rival_id]} in {pair.behind}."
    )
    level = f" They were level in {pair.level}." if pair.level else ""
    return Remark("Closest rivalry", text + level)
