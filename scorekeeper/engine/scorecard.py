"""Works out totals, places and winners. Every page, reply and sheet shows a `Scorecard`."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from scorekeeper.engine.game import Game, Seat
from scorekeeper.engine.hand import score_hand
from scorekeeper.engine.hole import NOBODY, HoleScore, Score, score_seats
from scorekeeper.engine.notation import AWAY
from scorekeeper.engine.reasons import Reason, Why


@dataclass(frozen=True, slots=True)
class HoleLine:
    """One hole of the scorecard. Its scores are in the totals only if it `counts`."""

    number: int
    dealer: int
    result: HoleScore
    counts: bool

    def score(self, seat: int) -> Score | None:
        return self.result.scores.get(seat)

    def points(self, seat: int) -> int | None:
        """Gives a seat's points.

        They are None for an empty box, and for an away player until the other hands are in. A hole
        from paper counts even with blanks, so there an away player's adjustment shows at once.
        """
        score = self.result.scores.get(seat)
        if score is None:
            return None
        is_known = not score.away or self.result.hands_in or (self.counts and score.adjustment)
        return score.points if is_known else None


@dataclass(frozen=True, slots=True)
class Standing:
    """One player's total and place. `total` has the head start taken off.

    A player has `too_few_holes` after playing fewer than half of a finished game's holes, and is
    then placed after the rest, whatever the totals.
    """

    seat: Seat
    total: int
    place: int
    won: bool
    playoff: tuple[int, ...] = ()
    too_few_holes: bool = False


@dataclass(frozen=True, slots=True)
class Scorecard:
    """A scored game. If the game ended by reaching a total, `holes` stop at that hole.

    A game is `complete` when it was played to its end, and only then has winners. `tied` holds the
    seats that are level in first place, and so may play off.
    """

    game: Game
    holes: tuple[HoleLine, ...]
    standings: tuple[Standing, ...]
    complete: bool
    tied: tuple[int, ...] = ()

    @property
    def finished(self) -> bool:
        return self.complete or self.game.ended_early

    @property
    def holes_counted(self) -> int:
        return sum(hole.counts for hole in self.holes)

    @property
    def current_hole(self) -> HoleLine | None:
        """The first hole that is not whole, while the game goes on."""
        if self.finished:
            return None
        return next(hole for hole in self.holes if not hole.result.whole)

    @property
    def ranked(self) -> list[Standing]:
        return sorted(self.standings, key=lambda standing: standing.place)

    @property
    def contenders(self) -> list[Standing]:
        """The players who played enough holes to be placed by their totals, best first."""
        return [standing for standing in self.ranked if not standing.too_few_holes]

    @property
    def winners(self) -> list[Standing]:
        return [standing for standing in self.standings if standing.won]

    @property
    def has_places(self) -> bool:
        """False for a player alone, and before the first hole is whole."""
        return not self.game.solo and (self.complete or self.holes_counted > 0)

    def standing(self, seat: int) -> Standing:
        return next(each for each in self.standings if each.seat.number == seat)

    def starter(self, hole: HoleLine) -> int:
        """Gives the seat that takes the first turn of this hole."""
        game, before = self.game, hole.number - 1
        if (
            before
            and game.rules.going_out.starts_next
            and (out := self.holes[before - 1].result.out)
        ):
            return game.first_from(out, hole.number)
        return game.left_of(hole.dealer, hole.number)

    def subtotal(self, seat: int, first: int, last: int) -> int | None:
        """Adds up holes `first` to `last`, as for Out and In. Gives None if none of them counts."""
        counted = [hole.points(seat) or 0 for hole in self.holes[first - 1 : last] if hole.counts]
        return sum(counted) if counted else None

    def running_totals(self, seat: int) -> list[tuple[int, int]]:
        """Lists (hole, total after it) for each hole that counts. The head start is taken off."""
        total, totals = -self.game.seat(seat).head_start, []
        for hole in self.holes:
            if hole.counts:
                total += hole.points(seat) or 0
                totals.append((hole.number, total))
        return totals


def score_game(game: Game) -> Scorecard:
    totals = {seat.number: (seat.stated_total or 0) - seat.head_start for seat in game.seats}
    holes = [] if game.totals_only else _play_holes(game, totals)
    complete = all(hole.result.whole for hole in holes)
    too_few = _played_too_few(game, holes) if complete or game.ended_early else set()
    contending = {seat: total for seat, total in totals.items() if seat not in too_few}
    playoffs, tied = _play_off(game, contending) if complete and not game.solo else ({}, ())
    # A tied player who has left is placed after those who stayed to play off.
    played_off = any(playoffs.values())
    order = {
        seat: (seat in too_few, total, played_off and seat not in playoffs, playoffs.get(seat, ()))
        for seat, total in totals.items()
    }
    standings = []
    for seat in game.seats:
        place = 1 + sum(other < order[seat.number] for other in order.values())
        won = complete and place == 1 and not game.solo
        total, playoff = totals[seat.number], playoffs.get(seat.number, ())
        standings.append(Standing(seat, total, place, won, playoff, seat.number in too_few))
    return Scorecard(game, tuple(holes), tuple(standings), complete, tied)


def _played_too_few(game: Game, holes: list[HoleLine]) -> set[int]:
    """Gives the seats that played fewer than half of the counted holes, unless all did."""
    counted = [hole.result.scores for hole in holes if hole.counts]
    played = Counter(seat for scores in counted for seat, score in scores.items() if not score.away)
    seats = {seat.number for seat in game.seats if 2 * played[seat.number] < len(counted)}
    return seats if len(seats) < len(game.seats) else set()


def _play_holes(game: Game, totals: dict[int, int]) -> list[HoleLine]:
    """Scores the holes in order, adding each that counts to `totals`."""
    holes: list[HoleLine] = []
    ends_at = game.rules.ends_at
    for number, dealer in enumerate(game.dealers(), 1):
        result, final = _score(game, number), game.is_final(number)
        if result.whole and game.rules.zero_total and not final:
            result = _with_totals_fallen(result, totals, game.rules.zero_total)
        # A finished sheet with a blank in it still adds up what is there.
        counts = result.whole or (final and bool(result.scores))
        holes.append(HoleLine(number, dealer, result, counts))
        if counts:
            for seat, score in result.scores.items():
                totals[seat] += score.points
            if ends_at and max(totals.values()) >= ends_at and _can_end_on(game, number):
                break
    return holes


def _can_end_on(game: Game, hole: int) -> bool:
    """Says whether reaching `ends_at` can end the game on this hole.

    People may have played on past that total on paper, and those holes must not be cut off. Holes
    that were filled into a started game can end it only at the last of them. The holes of a game
    that began as a paper sheet never end it.
    """
    if hole in game.final_holes:
        return hole + 1 not in game.final_holes or hole == game.last_entered
    return not game.is_final(hole)


def _score(game: Game, hole: int) -> HoleScore:
    entries = tuple((seat.number, game.entry(hole, seat)) for seat in game.seats)
    out = game.outs.get(hole)
    if out is None and game.stayed:
        all_stayed = all(entry is AWAY or (hole, seat) in game.stayed for seat, entry in entries)
        out = NOBODY if all_stayed else None
    result = score_seats(entries, game.rules, out, game.is_final(hole))
    if not game.adjustments:
        return result
    scores = dict(result.scores)
    for seat, score in result.scores.items():
        if adjustment := game.adjustments.get((hole, seat)):
            reason = Reason(Why.ADJUSTMENT, adjustment.points, note=adjustment.note)
            scores[seat] = score.plus(reason)
    return replace(result, scores=scores)


def _with_totals_fallen(result: HoleScore, totals: Mapping[int, int], exact: int) -> HoleScore:
    """Applies `zero_total`: a total that lands on `exact` falls to 0."""
    # A score of 0 leaves the total where it was, so it has not just landed there.
    scores = {
        seat: score.plus(Reason(Why.ZERO_TOTAL, -exact))
        if score.points and totals[seat] + score.points == exact
        else score
        for seat, score in result.scores.items()
    }
    return replace(result, scores=scores)


def _play_off(
    game: Game, totals: Mapping[int, int]
) -> tuple[dict[int, tuple[int, ...]], tuple[int, ...]]:
    """Gives each tied seat's play-off points, and the seats that are still level after them."""
    lowest = min(totals.values())
    tied = [
        seat.number
        for seat in game.seats
        if totals.get(seat.number) == lowest
        and (seat.last_hole is None or (1, seat.number) in game.playoffs)
    ]
    points: dict[int, tuple[int, ...]] = dict.fromkeys(tied, ())
    round_number = 1
    while len(tied) > 1 and all((round_number, seat) in game.playoffs for seat in tied):
        for seat in tied:
            points[seat] += (score_hand(game.playoffs[round_number, seat], game.rules).points,)
        best = min(points[seat] for seat in tied)
        tied = [seat for seat in tied if points[seat] == best]
        round_number += 1
    return points, tuple(tied) if len(tied) > 1 else ()
