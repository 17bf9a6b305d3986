"""After any run of plays, corrections, deletions and merges, the figures equal a plain recount.

The recount reads the games back from their changes, and shares no code with the statistics.
"""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import groupby
from statistics import mean
from typing import NamedTuple

import pytest

from scorekeeper.engine import Grid, InputError, Scorecard, Standing, preset, scoring_key
from scorekeeper.engine.stats.periods import Period
from scorekeeper.engine.stats.tally import HandCounts, summed
from scorekeeper.services.errors import NotFoundError
from scorekeeper.services.history.leaderboard import compare_players
from scorekeeper.services.history.player_history import player_history
from scorekeeper.services.history.rankings import duel, group_records
from scorekeeper.services.history.results import past_of
from scorekeeper.services.play import game_settings, hands, merging, roster, seating
from scorekeeper.services.play.changing import Write
from scorekeeper.services.play.games import get_game
from tests.clock import TODAY
from tests.history import game, store, totals_only
from tests.recount import all_games, assert_equal_to_a_recount

NAMES = ("Ann", "Bo", "Cy", "Dee")
RULES = (preset("six"), preset("six", "rearrange"), preset("six", "under-score"))
DAYS = (None, date(2025, 1, 1), date(2025, 12, 31), date(2026, 1, 1), date(2026, 3, 14))
PERIODS = (Period(DAYS[2], DAYS[3]), Period(last=DAYS[2]), Period(first=DAYS[4]))
HANDS = (-1, 0, 1, 2, 3, "K 2 K / K 2 A", "A K K / 2 K K")


def random_game(chance):
    names = chance.sample(NAMES, chance.choice((1, 2, 2, 3, 4)))
    if chance.random() < 0.3:
        names[0] = f"Guest{chance.randint(1, 5)}"
    if chance.random() < 0.1:
        return totals_only(chance.choice(DAYS), **{name: chance.randint(0, 3) for name in names})
    holes = chance.randint(1, 2)
    played = {name: chance.choices(HANDS, k=holes) for name in names}
    made = game(chance.choice(RULES), played_on=chance.choice(DAYS), **played)
    return replace(made, outs={hole: chance.randint(0, len(names)) for hole in range(1, holes + 1)})


def possible_changes(chance, group, stored):
    at, yes, seen = (group, stored.uuid), chance.random() < 0.5, Write(revision=stored.revision)
    hole, seat = chance.randint(1, stored.game.holes), chance.choice(stored.game.seats).number
    hand, tied = chance.choice(HANDS), stored.card.tied
    two = [each.id for each in chance.sample(roster.known_players(group), 2)]
    return {
        "play-off": lambda: tied and hands.record_playoff(*at, 1, {each: each for each in tied}),
        "hand": lambda: hands.record_hand(*at, hole, seat, hand, seen),
        "away": lambda: hands.record_hand(*at, hole, seat, "away", seen),
        "out": lambda: hands.record_out(*at, hole, seat, seen),
        "clear": lambda: hands.clear_hand(*at, hole, seat, seen),
        "adjust": lambda: hands.adjust_score(*at, hole, seat, -2, "", seen),
        "delete": lambda: game_settings.set_deleted(*at, deleted=yes),
        "end early": lambda: (
            game_settings.set_length(*at, 3, TODAY),
            game_settings.end_early(*at),
        ),
        "date": lambda: game_settings.set_details(*at, chance.choice(DAYS), ""),
        "rules": lambda: game_settings.change_rules(*at, chance.choice(RULES)),
        "seat": lambda: seating.change_seat(*at, seat, chance.choice(NAMES), 2 * yes),
        "merge": lambda: merging.merge_players(group, *two),
    }


def change_in_every_way(chance, group, uuids):
    """Tries each kind of change on one game after another, and fails if it never takes effect."""

    def state(uuid):
        return get_game(group, uuid, even_deleted=True), len(roster.known_players(group))

    def takes_effect(kind, uuid):
        stored, players = state(uuid)
        with suppress(InputError, NotFoundError):
            possible_changes(chance, group, stored)[kind]()
        after, players_after = state(uuid)
        return (after.revision, players_after) != (stored.revision, players)

    for kind in possible_changes(chance, group, state(uuids[0])[0]):
        tries = (takes_effect(kind, uuid) for uuid in chance.sample(uuids, len(uuids)) * 5)
        assert any(tries), f"No change of the kind “{kind}” took effect."


class Played(NamedTuple):
    card: Scorecard
    standing: Standing
    id: int

    @property
    def lines(self):
        seat = self.standing.seat.number
        return [(h, h.score(seat)) for h in self.card.holes if h.counts and not h.score(seat).away]

    @property
    def points(self):
        return [score.points for _, score in self.lines]

    @property
    def key(self):
        return scoring_key(self.card.game.rules)

    @property
    def length(self):
        return -1 if self.card.game.totals_only else self.card.game.holes

    @property
    def total(self):
        whole = self.card.complete and len(self.points) == len(self.card.holes)
        return self.standing.total + self.standing.seat.head_start if whole else None

    @property
    def gaps(self):
        """Hole by hole, the score less the mean of the others who played it."""
        return [
            own.points - mean(others)
            for hole, own in self.lines
            if (others := others_on(hole, self.standing.seat.number))
        ]

    def gaps_when(self, went_out):
        return [
            own.points - mean(others)
            for hole, own in self.lines
            if hole.result.out is not None and own.went_out == went_out
            if (others := others_on(hole, self.standing.seat.number))
        ]


def others_on(hole, seat):
    return [s.points for other, s in hole.result.scores.items() if other != seat and not s.away]


def everything_played():
    stored = sorted(all_games().values(), key=lambda e: (e.game.played_on or date.min, e.started))
    counted = [each for each in stored if each.card.finished and not each.deleted]
    return [Played(e.card, standing, e.id) for e in counted for standing in e.card.standings]


def check_player(group, player, played):
    history = player_history(group, player.id)
    own = [each for each in played if each.standing.seat.name == player.name]
    tally, points = history.tally, [n for each in own for n in each.points]
    assert (tally.games, tally.holes, tally.points) == (len(own), len(points), sum(points))
    winners = [len(each.card.winners) for each in own if each.standing.won]
    assert (tally.wins, tally.shared_wins) == (len(winners), sum(n > 1 for n in winners))
    scores = [score for each in own for _, score in each.lines]
    counts = summed(HandCounts, history.hands.values())
    assert counts.grids == sum(isinstance(score.entry, Grid) for score in scores)
    assert counts.matches == sum(len(score.hand.matches) for score in scores)
    assert counts.penalty_points == sum(score.going_out_points for score in scores)
    for went_out, above in ((True, counts.above_when_out), (False, counts.above_when_not_out)):
        assert above == pytest.approx(sum(gap for each in own for gap in each.gaps_when(went_out)))

    wins = [each.standing.won for each in own if each.card.complete and not each.card.game.solo]
    runs = [won * len(list(run)) for won, run in groupby(wins)] or [0]
    assert (tally.contests, history.streaks) == (len(wins), (runs[-1], max(runs)))
    latest = [each.standing.total for each in own[::-1][:10]]
    assert [each.result.card_total for each in history.recent] == latest

    assert [each.result.outcome.is_win for each in history.form] == wins[::-1][:10]
    assert history.alone == sum(each.card.game.solo for each in own)
    for best in history.bests:
        alike = (each for each in own if (each.key, each.length) == (best.variant.key, best.length))
        assert best.games == sum(each.card.complete for each in alike)

    gaps = [each.gaps for each in own if each.gaps][-20:]
    expected = pytest.approx(mean(gap for each in gaps for gap in each)) if gaps[2:] else None
    assert (history.handicap and history.handicap.per_hole) == expected

    assert {
        (best.variant.key, best.length): (best.best.result.total, best.worst.result.total)
        for best in history.bests
    } == extreme_totals(own)

    met = Counter(
        (other.seat.name, (own_place < other.place) - (own_place > other.place))
        for card, standing, _ in own
        for other in card.standings
        if other is not standing and card.has_places and (own_place := standing.place)
    )
    assert met == Counter(
        {
            (each.rival.name, side): count
            for each in history.rivalries
            for side, count in ((1, each.ahead), (0, each.level), (-1, each.behind))
        }
    )
    for rivalry in history.rivalries:
        assert duel(group, player.id, rivalry.rival.id).tally == rivalry
    for key in {each.key for each in own}:
        focus = player_history(group, player.id, key).focus
        points = [n for each in own if each.key == key for n in each.points]
        assert (focus.best_hole and focus.best_hole.score.points) == min(points, default=None)
        assert sum(band.holes for band in focus.bands) == len(points)
        for low, high, holes in focus.bands:
            assert holes == sum(low <= n <= high for n in points)


def extreme_totals(played):
    totals = {}
    for each in played:
        if each.total is not None:
            totals.setdefault((each.key, each.length), []).append(each.total)
    return {kind: (min(found), max(found)) for kind, found in totals.items()}


def falls_in(day, period):
    return period == Period() or (day and (period.first or day) <= day <= (period.last or day))


def check_highlights(stored, played):
    """`played` is in the order of play."""
    own = [each for each in played if each.id == stored.id]
    earlier = played[: played.index(own[0])]
    alike = [
        each
        for each in earlier
        if (each.key, each.length) == (own[0].key, own[0].length) and each.total is not None
    ]
    past = past_of(stored)
    assert past.record == min((e.total for e in alike if not e.card.game.solo), default=None)
    for each in own:
        seat = each.standing.seat
        totals = (e.total for e in alike if e.standing.seat.name == seat.name)
        assert past.bests.get(seat.number) == min(totals, default=None)
        wins = [
            e.standing.won
            for e in (*earlier, each)
            if e.standing.seat.name == seat.name and e.card.complete and not e.card.game.solo
        ]
        streak = 0 if stored.game.solo else [*reversed(wins), False].index(False)
        assert past.streaks.get(seat.number, 0) == streak


def check_group(group, played, key, period):
    within = [
        each
        for each in played
        if each.key == key
        and not each.card.game.solo
        and falls_in(each.card.game.played_on, period)
    ]
    compared = compare_players(group, key, period)
    setting, board = compared.setting, compared.board
    for name, figure in (("games", lambda _: 1), ("points", lambda each: sum(each.points))):
        expected = Counter()
        for each in within:
            expected[each.standing.seat.name] += figure(each)
        assert dict(expected) == {
            setting.players[each.player_id].name: getattr(each.tally, name)
            for _, each in board.entries
        }
    _, records = group_records(group, key, period)
    assert extreme_totals(within) == {
        (key, length): (found[0].mark, found[-1].mark) for length, found in records.games.items()
    }
    for length, (lowest, *_) in records.games.items():
        holders = [setting.players[each.result.player_id].name for each in lowest.holders]
        assert sorted(holders) == sorted(
            {e.standing.seat.name for e in within if (e.length, e.total) == (length, lowest.mark)}
        )
    points = [n for each in within for n in each.points]
    marks = [hole.score.points for _, hole in records.holes]
    assert marks == ([min(points), max(points)] if points else [])


@pytest.mark.parametrize("seed", range(3))
def test_the_stored_figures_equal_a_recount(group, seed):
    chance, uuids = random.Random(seed), []
    for _ in range(3):
        uuids += [each.uuid for each in store(group, *(random_game(chance) for _ in range(18)))]
        # A tie to play off, and a name to merge.
        [tie] = store(group, game(Ann=[1], Bo=[1], **{f"Once{len(uuids)}": [2]}))
        uuids.append(tie.uuid)
        change_in_every_way(chance, group, uuids)
        played = everything_played()
        for player in roster.known_players(group):
            check_player(group, player, played)
        for key in {scoring_key(rules) for rules in RULES}:
            for period in (Period(), Period.of_year(2025), Period.of_year(2026), *PERIODS):
                check_group(group, played, key, period)
    for stored in (get_game(group, uuid, even_deleted=True) for uuid in uuids):
        if stored.card.complete and not stored.deleted:
            check_highlights(stored, played)
    assert_equal_to_a_recount()
