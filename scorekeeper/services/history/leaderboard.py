"""These services answer who is best, whether going out pays, and what has changed."""

from collections.abc import Mapping
from dataclasses import dataclass

from scorekeeper.engine.stats.handicap import LAST_GAMES, handicap
from scorekeeper.engine.stats.leaderboard import (
    FORM_GAMES,
    Contender,
    Leaderboard,
    Measure,
    leaderboard,
    recent_form,
    usual_measure,
)
from scorekeeper.engine.stats.luck import Lead, lead
from scorekeeper.engine.stats.periods import Period
from scorekeeper.engine.stats.tally import HandCounts, Tally
from scorekeeper.engine.stats.trends import FEWEST_MONTHS, OverTime, Scored, first_day, over_time
from scorekeeper.services.history.variants import PlayedRules, variants_played
from scorekeeper.services.play.roster import KnownPlayer, players_by_id
from scorekeeper.store import history
from scorekeeper.store.database import reading
from scorekeeper.store.history import HAS_COMPANY, HAS_HOLES, Scope
from scorekeeper.store.history_models import ResultRow

# Given as a variant's key, this asks for the games of every variant together.
ANY_RULES = "all"


@dataclass(frozen=True, slots=True)
class Setting:
    """The variant that a leaderboard or the records are for, with the group's variants and players.

    `variant` is None if `key` is `ANY_RULES`, or if the group has finished no game by those rules.
    """

    variant: PlayedRules | None
    variants: dict[str, PlayedRules]
    players: dict[int, KnownPlayer]
    key: str

    @property
    def title(self) -> str:
        if self.variant:
            return self.variant.title
        return "All games" if self.key == ANY_RULES else ""

    @property
    def names(self) -> dict[int, str]:
        return {each.id: each.name for each in self.players.values()}


def choose_variant(group_id: int, rules_key: str | None, period: Period) -> tuple[Setting, Scope]:
    """With no `rules_key`, chooses the variant that was played most in the period."""
    variants, scope = variants_played(group_id), Scope(group_id, alone=False, period=period)
    if not rules_key:
        played = history.count_by(scope, ResultRow.rules_key)
        rules_key = max(variants, key=lambda each: played[each], default="")
    setting = Setting(variants.get(rules_key), variants, players_by_id(group_id), rules_key)
    return setting, scope if rules_key == ANY_RULES else scope._replace(rules_key=rules_key)


def is_listed(player: KnownPlayer, period: Period) -> bool:
    """A period that has an end keeps its hidden players, so that hiding changes no season."""
    return bool(period.last) or not player.hidden


def contenders(scope: Scope, players: Mapping[int, KnownPlayer]) -> list[Contender]:
    """Adds up each player's games in company, in the order of `players`."""
    tallies = history.add_up(Tally, scope._replace(alone=False), ResultRow.player_id)
    return [
        Contender(each.id, tallies[each.id], listed=is_listed(each, scope.period))
        for each in players.values()
        if each.id in tallies
    ]


@dataclass(frozen=True, slots=True)
class Comparison:
    """The leaderboard, and who leads it. `scope` holds the games that it counts."""

    setting: Setting
    scope: Scope
    board: Leaderboard
    lead: Lead | None
    latest_year: int | None


@reading()
def compare_players(
    group_id: int,
    rules_key: str | None,
    period: Period,
    measure: Measure | None = None,
    fewest_games: int | None = None,
) -> Comparison:
    setting, scope = choose_variant(group_id, rules_key, period)
    players = _with_latest_figures(contenders(scope, setting.players), scope)
    board = leaderboard(players, measure, fewest_games)
    last_months = history.last_months(scope)
    # Averages of different variants would not show who is better.
    judged_by = Measure.WINS if len(last_months) > 1 else _judged_by(players, board.measure)
    judged = leaderboard(players, judged_by, fewest_games)
    year = max((first_day(month).year for month in last_months.values() if month), default=None)
    return Comparison(setting, scope, board, lead(judged), year)


def going_out_counts(compared: Comparison) -> dict[int, HandCounts]:
    """Gives the counts by player id, in the leaderboard's order."""
    outs = history.add_up(HandCounts, compared.scope, ResultRow.player_id, ResultRow.outs_known > 0)
    return {each: outs[each] for each in _player_ids(compared) if each in outs}


def averages_over_time(compared: Comparison) -> OverTime:
    """Goes by months or, if there are only a few of those, by days."""
    scope, player_ids = compared.scope, _player_ids(compared)
    rows = history.points_by(scope, ResultRow.month)
    scored = [Scored(player, first_day(month), *sums) for player, month, *sums in rows]
    by_month = len({each.day for each in scored}) >= FEWEST_MONTHS
    if not by_month:
        scored = [Scored._make(row) for row in history.points_by(scope, ResultRow.played_on)]
    return over_time([each for each in scored if each.player_id in player_ids], by_month=by_month)


def _player_ids(compared: Comparison) -> list[int]:
    return [entry.player.player_id for entry in compared.board.entries]


def _with_latest_figures(players: list[Contender], scope: Scope) -> list[Contender]:
    # A handicap covers every variant, as it does on a player's page.
    in_company = history.latest_of_each(scope._replace(rules_key=None), LAST_GAMES, HAS_COMPANY)
    latest = history.latest_of_each(scope, FORM_GAMES, HAS_HOLES)
    found = []
    for player in players:
        own = handicap(in_company[player.player_id])
        form = recent_form(latest[player.player_id])
        found.append(player._replace(handicap=own.per_hole if own else None, form=form))
    return found


def _judged_by(players: list[Contender], sorted_by: Measure) -> Measure:
    """Only a lead by average or by wins can be tested against luck."""
    return sorted_by if sorted_by in (Measure.AVERAGE, Measure.WINS) else usual_measure(players)
