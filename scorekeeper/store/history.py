"""Reads the `results` table. A `Scope` says which results count, and SQL adds them up."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import chain
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Select,
    SQLColumnExpression,
    Text,
    func,
    select,
)
from sqlalchemy.orm import aliased

from scorekeeper.engine import Rules
from scorekeeper.engine.limits import MAX_STARTED
from scorekeeper.engine.stats.periods import ALL_TIME, Period
from scorekeeper.engine.stats.records import Appearance, Category, Extreme
from scorekeeper.engine.stats.results import Result
from scorekeeper.engine.stats.review import GamePoints, Pair
from scorekeeper.engine.stats.standings import Meeting
from scorekeeper.engine.stats.tally import HandCounts, Sums, Tally
from scorekeeper.store.database import db, in_parts
from scorekeeper.store.facts import rules_from_json
from scorekeeper.store.history_models import ResultRow
from scorekeeper.store.models import GameRow, Player
from scorekeeper.store.results import sequence

HAS_HOLES, HAS_COMPANY = ResultRow.holes > 0, ResultRow.shared_holes > 0

_NEWEST_FIRST = ResultRow.sequence.desc()
_CATEGORY = ResultRow.player_id, ResultRow.rules_key, ResultRow.length
_rival = aliased(ResultRow)

_Query = Select[*tuple[Any, ...]]
_Column = SQLColumnExpression[Any]


class Scope(NamedTuple):
    """Chooses some of a group's results. A field that is left out does not narrow the choice.

    `before` keeps the games with a lower `sequence`, which are those played earlier.
    """

    group_id: int
    player_id: int | None = None
    rules_key: str | None = None
    length: int | None = None
    alone: bool | None = None
    period: Period = ALL_TIME
    before: int | None = None

    def select(self, *columns: _Column | type[ResultRow]) -> _Query:
        """Starts a query of the chosen results."""
        query = select(*columns).select_from(ResultRow)
        for name in ("group_id", "player_id", "rules_key", "length", "alone"):
            if (value := getattr(self, name)) is not None:
                query = query.where(getattr(ResultRow, name) == value)
        if any(self.period):
            # The order of play starts with the date, and unlike the date it is indexed.
            first, last = self.period.first or date.min, self.period.last or date.max
            during = ResultRow.sequence.between(sequence(first, 0), sequence(last, MAX_STARTED))
            query = query.where(during)
        return query.where(ResultRow.sequence < self.before) if self.before else query


def add_up(
    kind: type[Sums], scope: Scope, by: _Column, *conditions: ColumnElement[bool]
) -> dict[Any, Sums]:
    """Gives a `Tally` or `HandCounts` for each value of `by`, such as each player or month."""
    rows = db.session.execute(scope.select(by, *_sums(kind)).where(*conditions).group_by(by))
    return {key: kind(*sums) for key, *sums in rows}


def count_by(scope: Scope, by: _Column) -> Counter[Any]:
    """Counts the results for each value of `by`."""
    rows = db.session.execute(scope.select(by, func.count()).group_by(by))
    return Counter(dict(rows.all()))


def points_by(scope: Scope, when: _Column) -> Sequence[tuple[int, Any, int, int]]:
    """Gives rows of a player's id, a day or month, and their points and holes then."""
    sums = func.sum(ResultRow.points), func.sum(ResultRow.holes)
    query = scope.select(ResultRow.player_id, when, *sums).where(HAS_HOLES, when.is_not(None))
    return db.session.execute(query.group_by(ResultRow.player_id, when)).all()


def points_in_order(scope: Scope) -> dict[int, list[GamePoints]]:
    """Gives each player's games that have holes, oldest first."""
    query = scope.select(ResultRow.player_id, ResultRow.points, ResultRow.holes).where(HAS_HOLES)
    found = defaultdict(list)
    for player_id, points, holes in db.session.execute(query.order_by(ResultRow.sequence)):
        found[player_id].append(GamePoints(points, holes))
    return found


def anyone_played_alone(group_id: int) -> bool:
    query = Scope(group_id).select(ResultRow.game_id).where(ResultRow.alone)
    return db.session.scalar(query.limit(1)) is not None


def last_months(scope: Scope) -> dict[str, int | None]:
    """Gives the month in which each variant was last played, or None if no game has a date."""
    query = scope.select(ResultRow.rules_key, func.max(ResultRow.month))
    return dict(db.session.execute(query.group_by(ResultRow.rules_key)).all())


def lowest_total(scope: Scope) -> int | None:
    return db.session.scalar(scope.select(func.min(ResultRow.total)))


def _sums(kind: type[Sums]) -> list[_Column]:
    return [func.sum(getattr(ResultRow, name)).label(name) for name in kind._fields]


def categories(scope: Scope, *kinds: Extreme) -> list[Category]:
    """Adds up each player's games by variant and length, and finds these extremes in each."""
    sums = scope.select(*_CATEGORY, *_sums(Tally)).group_by(*_CATEGORY).subquery()
    holder = scope.select(ResultRow.game_id).where(*(c == sums.c[c.key] for c in _CATEGORY))
    query = select(sums).order_by(*sums.c[:3])
    for kind in kinds:
        order = [getattr(ResultRow, name) for name in (*kind.fields, "sequence")]
        ranked = holder.order_by(*(each if kind.is_lowest else each.desc() for each in order))
        query = query.add_columns(ranked.where(order[0].is_not(None)).limit(1).label(kind))
    rows = db.session.execute(query).all()
    games = list({getattr(row, kind) for row in rows for kind in kinds})
    found = {
        (each.result.game_id, each.result.player_id): each
        for some in in_parts(games)
        for each in _read_appearances(select(ResultRow).where(ResultRow.game_id.in_(some)))
    }
    return [
        Category(
            row.player_id,
            row.rules_key,
            row.length,
            _read_sums(Tally, row),
            {kind: found[game, row.player_id] for kind in kinds if (game := getattr(row, kind))},
        )
        for row in rows
    ]


def latest(scope: Scope, limit: int, *conditions: ColumnElement[bool]) -> list[Appearance]:
    """Lists the latest results that also meet `conditions`, newest first."""
    query = scope.select(ResultRow).where(*conditions)
    return _read_appearances(query.order_by(_NEWEST_FIRST).limit(limit))


def latest_of_each(
    scope: Scope, limit: int, condition: ColumnElement[bool]
) -> dict[int, list[Result]]:
    """Lists each player's latest results that meet `condition`, newest first."""
    own = scope.select(ResultRow.sequence).where(condition, ResultRow.player_id == Player.id)
    oldest = own.order_by(_NEWEST_FIRST).offset(limit - 1).limit(1).scalar_subquery()
    players = select(Player.id, func.coalesce(oldest, 0).label("since"))
    # Unless it is materialized, a database may work out `since` again for every result.
    starts = players.where(Player.group_id == scope.group_id).cte().prefix_with("MATERIALIZED")
    recent = (ResultRow.player_id == starts.c.id) & (ResultRow.sequence >= starts.c.since)
    query = scope.select(ResultRow).join(starts, recent).where(condition)
    found = defaultdict(list)
    for row in db.session.scalars(query.order_by(_NEWEST_FIRST)):
        found[row.player_id].append(_read_result(row))
    return found


def _read_appearances(query: _Query) -> list[Appearance]:
    uuid = select(GameRow.uuid).where(GameRow.id == ResultRow.game_id).scalar_subquery()
    name = select(Player.name_key).where(Player.id == ResultRow.player_id).scalar_subquery()
    rows = db.session.execute(query.add_columns(uuid, name))
    return [Appearance(_read_result(row), uuid, row.sequence, name) for row, uuid, name in rows]


def _read_result(row: ResultRow) -> Result:
    plain = {name: getattr(row, name) for name in Result._fields if name not in ("tally", "hands")}
    return Result(**plain, tally=_read_sums(Tally, row), hands=_read_sums(HandCounts, row))


def _read_sums(kind: type[Sums], row: object) -> Sums:
    return kind._make(getattr(row, name) for name in kind._fields)


def wins_and_losses(scope: Scope) -> Sequence[int]:
    """Gives 1 for each win and 0 for each loss, newest first."""
    contests = scope.select(ResultRow.wins).where(ResultRow.contests == 1)
    return db.session.scalars(contests.order_by(_NEWEST_FIRST)).all()


def current_streak(scope: Scope) -> int:
    """Counts a player's wins since their last loss, without reading the games before it."""
    losses = scope.select(ResultRow.sequence).where(ResultRow.contests > ResultRow.wins)
    last_loss = db.session.scalar(losses.order_by(_NEWEST_FIRST).limit(1)) or 0
    since = scope.select(func.sum(ResultRow.wins)).where(ResultRow.sequence > last_loss)
    return db.session.scalar(since) or 0


def holes_by_score(scope: Scope) -> Counter[int]:
    """Counts how often each score came up on a hole."""
    # Parsing one long JSON text is several times quicker than parsing one for each game.
    joined = func.aggregate_strings(ResultRow.scores.cast(Text), ",")
    return Counter(chain(*json.loads(f"[{db.session.scalar(scope.select(joined)) or ''}]")))


def rules_played(group_id: int) -> dict[str, Rules]:
    """Gives the rules of each variant's latest game, by key. The most played variant is first."""
    scope, key = Scope(group_id), ResultRow.rules_key
    played = scope.select(key, func.count().label("results")).group_by(key).subquery()
    games = scope.select(GameRow.rules).join(GameRow).where(key == played.c.rules_key)
    latest = games.order_by(_NEWEST_FIRST).limit(1).scalar_subquery()
    query = select(played.c.rules_key, latest).order_by(played.c.results.desc(), played.c.rules_key)
    return {key: rules_from_json(rules) for key, rules in db.session.execute(query)}


def _with_rivals(scope: Scope, *columns: _Column) -> _Query:
    """Pairs each result that has a place with that of every other player in its game."""
    same_game = (_rival.game_id == ResultRow.game_id) & (_rival.player_id != ResultRow.player_id)
    return scope.select(*columns).join(_rival, same_game).where(ResultRow.place.is_not(None))


def head_to_head(scope: Scope) -> list[Pair]:
    """Counts, for each player and each rival, the games that ended ahead, behind and level."""
    own, theirs = ResultRow.place, _rival.place
    counts = (func.count().filter(each) for each in (own < theirs, own > theirs, own == theirs))
    pair = ResultRow.player_id, _rival.player_id
    query = _with_rivals(scope, *counts, *pair).group_by(*pair)
    return [Pair(*row) for row in db.session.execute(query)]


def meetings(scope: Scope, rival_id: int) -> list[Meeting]:
    """Lists the games in which a player and this rival both had a place, newest first."""
    query = _with_rivals(
        scope,
        GameRow.uuid,
        ResultRow.played_on,
        ResultRow.outcome,
        ResultRow.place,
        ResultRow.card_total,
        _rival.place,
        _rival.card_total,
        GameRow.id,
        ResultRow.too_few_holes + _rival.too_few_holes > 0,
    ).join(GameRow, GameRow.id == ResultRow.game_id)
    rows = db.session.execute(query.where(_rival.player_id == rival_id).order_by(_NEWEST_FIRST))
    return [Meeting._make(row) for row in rows]
