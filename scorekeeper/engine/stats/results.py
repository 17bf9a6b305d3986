"""This module works out what a finished game adds to each player's history."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.engine.cards import GAP, Card, Grid
from scorekeeper.engine.game import Seat
from scorekeeper.engine.hole import Score
from scorekeeper.engine.house_rules import scoring_key
from scorekeeper.engine.reasons import Why
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scorecard import HoleLine, Scorecard, Standing
from scorekeeper.engine.stats.tally import HandCounts, Tally

# A game's length is its number of holes, or one of these.
TO_A_TOTAL, UNKNOWN_LENGTH, STOPPED_EARLY = 0, -1, -2

_QUEEN = Card("Q", "S")

_PlayedHoles = list[tuple[HoleLine, Score]]


class Outcome(StrEnum):
    WON = "won"
    SHARED = "shared"
    LOST = "lost"
    SOLO = "solo"
    ENDED_EARLY = "ended-early"

    @property
    def is_win(self) -> bool:
        return self in (Outcome.WON, Outcome.SHARED)


class Result(NamedTuple):
    """One player's finished game. Games are compared only if `rules_key` and `length` are equal."""

    game_id: int
    player_id: int
    played_on: date | None
    rules_key: str
    length: int
    alone: bool
    outcome: Outcome
    place: int | None
    players: int
    # The total as the scorecard shows it.
    card_total: int
    # The total that records go by. It has no head start, and is None unless every hole was played.
    total: int | None
    # A winner's lead over the next player, by `total`.
    margin: int | None
    best_hole: int | None
    # True if the best hole was entered as a number, so that there are no cards to show.
    best_hole_bare: bool
    worst_hole: int | None
    # The holes that someone else played too. Over those holes, the player scored `above_others`
    # more than the mean of the other players, and `above_table` more than the mean of everyone.
    shared_holes: int
    above_others: float
    above_table: float
    # The points of each hole played.
    scores: Sequence[int]
    tally: Tally
    hands: HandCounts


def length_of(card: Scorecard) -> int:
    game = card.game
    if game.totals_only:
        return UNKNOWN_LENGTH
    if card.finished and not card.complete:
        return STOPPED_EARLY
    reached = game.rules.ends_at and any(s.total >= game.rules.ends_at for s in card.standings)
    return TO_A_TOTAL if reached else game.holes


def played_holes(card: Scorecard, seat: int) -> _PlayedHoles:
    """Lists the holes that count towards this player's averages and records."""
    scores = ((hole, hole.result.scores.get(seat)) for hole in card.holes if hole.counts)
    return [(hole, score) for hole, score in scores if score and not score.away]


def hole_scoring(card: Scorecard, seat: int, points: int) -> tuple[HoleLine, Score]:
    """Finds the first hole on which the player scored `points`, preferring one with cards."""
    found = (each for each in played_holes(card, seat) if each[1].played_points == points)
    return min(found, key=lambda each: not isinstance(each[1].entry, Grid))


def results_of(card: Scorecard, game_id: int, player_ids: Mapping[int, int]) -> list[Result]:
    """Gives each player's result of a finished game. `player_ids` is by seat number."""
    played = {seat.number: played_holes(card, seat.number) for seat in card.game.seats}
    points = {
        seat: {hole.number: score.played_points for hole, score in own}
        for seat, own in played.items()
    }
    totals = {
        seat.number: _record_total(card, seat, played[seat.number]) for seat in card.game.seats
    }
    by_hole: dict[int, list[int]] = {hole.number: [] for hole in card.holes}
    for own in points.values():
        for hole, scored in own.items():
            by_hole[hole].append(scored)
    results = []
    for standing in card.standings:
        seat, outcome = standing.seat.number, _outcome(card, standing)
        scores = tuple(points[seat].values())
        best = min(scores, default=None)
        shared = {hole: own for hole, own in points[seat].items() if by_hole[hole][1:]}
        gaps = {hole: _above_others(own, by_hole[hole]) for hole, own in shared.items()}
        results.append(
            Result(
                game_id=game_id,
                player_id=player_ids[seat],
                played_on=card.game.played_on,
                rules_key=scoring_key(card.game.rules),
                length=length_of(card),
                alone=card.game.solo,
                outcome=outcome,
                place=standing.place if card.has_places else None,
                players=len(card.standings),
                card_total=standing.total,
                total=totals[seat],
                margin=_margin(seat, totals) if standing.won else None,
                best_hole=best,
                best_hole_bare=not any(
                    scored == best and isinstance(score.entry, Grid)
                    for scored, (_, score) in zip(scores, played[seat], strict=True)
                ),
                worst_hole=max(scores, default=None),
                shared_holes=len(shared),
                above_others=sum(gaps.values()),
                above_table=sum(own - _mean(by_hole[hole]) for hole, own in shared.items()),
                scores=scores,
                tally=_tally(outcome, scores, standing, card),
                hands=_hand_counts(played[seat], gaps, card.game.rules),
            )
        )
    return results


def _mean(points: Sequence[int]) -> float:
    return sum(points) / len(points)


def _above_others(own: int, table: Sequence[int]) -> float:
    """`table` has everyone's points on a hole, and so `own` among them."""
    return own - (sum(table) - own) / (len(table) - 1)


def _outcome(card: Scorecard, standing: Standing) -> Outcome:
    if not card.complete:
        return Outcome.ENDED_EARLY
    if card.game.solo:
        return Outcome.SOLO
    if not standing.won:
        return Outcome.LOST
    return Outcome.SHARED if len(card.winners) > 1 else Outcome.WON


def record_totals(card: Scorecard) -> dict[int, int | None]:
    """Gives each seat's `Result.total`, the total that records go by."""
    seats = card.game.seats
    return {s.number: _record_total(card, s, played_holes(card, s.number)) for s in seats}


def _record_total(card: Scorecard, seat: Seat, played: _PlayedHoles) -> int | None:
    if card.game.totals_only:
        return seat.stated_total
    # Alone, a game to 100 always ends near 100, however well it was played.
    pointless = card.game.solo and length_of(card) == TO_A_TOTAL
    whole = card.complete and len(played) == len(card.holes)
    return sum(score.played_points for _, score in played) if whole and not pointless else None


def _margin(seat: int, totals: Mapping[int, int | None]) -> int | None:
    own = totals[seat]
    others = [total for other, total in totals.items() if other != seat and total is not None]
    if own is None or len(others) < len(totals) - 1:
        return None
    return min(others) - own if min(others) > own else None


def _tally(outcome: Outcome, scores: Sequence[int], standing: Standing, card: Scorecard) -> Tally:
    is_contest = outcome.is_win or outcome is Outcome.LOST
    return Tally(
        games=1,
        contests=int(is_contest),
        wins=int(outcome.is_win),
        shared_wins=int(outcome is Outcome.SHARED),
        games_with_holes=int(bool(scores)),
        holes=len(scores),
        points=sum(scores),
        too_few_holes=int(standing.too_few_holes),
        expected_wins=len(card.winners) / len(card.standings) if is_contest else 0,
        squares=sum(points**2 for points in scores),
    )


def _hand_counts(played: _PlayedHoles, gaps: Mapping[int, float], rules: Rules) -> HandCounts:
    """`gaps` says how far the player was above the others, on each hole that others played too."""
    counts: Counter[str] = Counter()
    above_when_out = above_when_not_out = 0.0
    has_matches, has_queen = rules.matches or rules.block_bonus, _QUEEN in rules.card_values
    for hole, score in played:
        if isinstance(score.entry, Grid) and has_matches:
            counts["grids"] += 1
            counts["matches"] += len(score.hand.matches)
            counts["matches"] += _cleared_columns(score.entry) if rules.gaps else 0
        if isinstance(score.entry, Grid) and has_queen:
            counts["queen_grids"] += 1
            counts["queens"] += any(
                each.why is Why.OWN_VALUE and _QUEEN in each.cards for each in score.hand.reasons
            )
        if hole.result.out is not None and hole.number in gaps:
            counts["outs_known"] += 1
            counts["outs"] += score.went_out
            if score.went_out:
                above_when_out += gaps[hole.number]
            else:
                above_when_not_out += gaps[hole.number]
        if score.went_out and hole.result.asks_out and rules.going_out.punishes:
            counts["outs_at_risk"] += 1
            counts["outs_punished"] += score.going_out_points > 0
            counts["penalty_points"] += max(score.going_out_points, 0)
    return HandCounts(
        **counts, above_when_out=above_when_out, above_when_not_out=above_when_not_out
    )


def _cleared_columns(grid: Grid) -> int:
    """Counts the columns that were taken off the table, which happens when they match."""
    return sum(set(column) == {GAP} for column in zip(*grid.rows, strict=True))
