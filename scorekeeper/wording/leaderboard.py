"""This module words the leaderboard: its figures, who leads, and what going out has been worth."""

from collections.abc import Iterable, Mapping
from datetime import date

from scorekeeper.engine.stats.handicap import FEWEST_GAMES, LAST_GAMES
from scorekeeper.engine.stats.leaderboard import FORM_GAMES, Contender, Leaderboard, Measure
from scorekeeper.engine.stats.luck import Lead
from scorekeeper.engine.stats.tally import HandCounts, Tally, half_up, summed
from scorekeeper.wording.basics import counted, spelled
from scorekeeper.wording.history import (
    NOTHING,
    TOO_FEW_HOLES,
    decimal,
    games_line,
    short_date,
    signed_decimal,
    some_names,
)

HEADINGS = {measure: measure.capitalize() for measure in Measure}
UNITS = dict.fromkeys(Measure, "a hole") | {Measure.WINS: "expected wins"}
MEANINGS = {
    Measure.AVERAGE: "Points a hole. Lowest is best.",
    Measure.WINS: (
        "Games won, against the number that luck alone would give: one in four at a table of "
        "four. 2.00× is twice that many."
    ),
    Measure.HANDICAP: (
        "Points a hole above (+) or below (−) the rest of the table, in the last "
        f"{LAST_GAMES} games of any kind. A player needs {spelled(FEWEST_GAMES)} games to get one."
    ),
    Measure.STEADINESS: (
        "How far a hole usually is from that player’s average. Lowest is steadiest."
    ),
    Measure.FORM: f"Points a hole in the last {spelled(FORM_GAMES)} games. Lowest is best.",
}


def figure(player: Contender, measure: Measure) -> str:
    value = player.figure(measure)
    if value is None:
        return NOTHING
    if measure is Measure.WINS:
        return f"{decimal(value, 2)}×"
    if measure is Measure.HANDICAP:
        return signed_decimal(value)
    return f"±{decimal(value)}" if measure is Measure.STEADINESS else decimal(value)


def wins_note(tally: Tally) -> str:
    """Gives a line such as "9 of 20 won, 6.2 expected"."""
    expected = f", {decimal(tally.expected_wins)} expected" if tally.contests else ""
    return games_line(tally) + expected


def rule(board: Leaderboard) -> str:
    """Explains the order of a leaderboard, and what it takes to get a place."""
    by_wins, sentences = board.measure is Measure.WINS, [MEANINGS[board.measure]]
    if not by_wins and any(each.tally.too_few_holes == each.tally.games for each in board.placed):
        sentences.append(TOO_FEW_HOLES)
    games = counted(board.games, "full game" if by_wins else "game")
    # The holes are worth a mention only where they keep someone out.
    with_games = (each for each in board.waiting if each.games(board.measure) >= board.games)
    if any(each.tally.holes < board.holes for each in with_games):
        sentences.append(f"Players need {games} and {counted(board.holes, 'hole')} for a place.")
    elif board.games > 1:
        sentences.append(f"Players need {games} for a place.")
    return f"Ranked by {board.measure}. {' '.join(sentences)}"


def other_meanings(ranked_by: Measure) -> str:
    """Explains the figures that `rule` does not, for a sheet."""
    return " ".join(f"{HEADINGS[each]}: {MEANINGS[each]}" for each in Measure if each != ranked_by)


def who_leads(lead: Lead | None, names: Mapping[int, str]) -> str:
    if lead is None:
        return "Nobody has played enough for a place yet."
    who = some_names([names[each.player_id] for each in lead.leaders])
    if len(lead.leaders) > 1:
        return f"{who} are level by {lead.measure}, so it is too close to call."
    if not lead.rivals:
        return f"{who} leads, as the only one who has played enough for a place."
    if lead.is_clear:
        return f"{who} leads by {lead.measure}, and the lead is more than luck."
    why = "after so few games " if lead.has_few_games else ""
    return f"{who} leads by {lead.measure}, but {why}it is too close to call."


def going_out_in_all(counts: Iterable[HandCounts]) -> str:
    """Says how those who went out did, all together."""
    everyone = summed(HandCounts, counts)
    if everyone.gap_when_out is None:
        return "Nobody went out in these games."
    gap = half_up(everyone.gap_when_out, 1)
    side = f"{decimal(abs(gap))} a hole {'better' if gap < 0 else 'worse'} than"
    return (
        f"Whoever went out did {side if gap else 'the same as'} the rest of the table, "
        f"penalties included, over {counted(everyone.outs, 'hole')}."
    )


def stretch_label(stretch: tuple[date, date], *, by_month: bool) -> str:
    """Gives "Mar 2026 to Apr 2026", or only one end if both are the same."""
    ends = (f"{day:%b} {day.year}" if by_month else short_date(day) for day in stretch)
    return " to ".join(dict.fromkeys(ends))
