"""This module finds the records among players' results, and who holds them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.engine.stats.results import Result
from scorekeeper.engine.stats.tally import Tally


class Appearance(NamedTuple):
    """A result, with its game's public id. Ties are ordered by `sequence`, and then `name_key`."""

    result: Result
    uuid: str
    sequence: int
    name_key: str


class Extreme(StrEnum):
    BEST_GAME = "best_game"
    WORST_GAME = "worst_game"
    WIDEST_WIN = "widest_win"
    BEST_HOLE = "best_hole"
    WORST_HOLE = "worst_hole"

    @property
    def fields(self) -> tuple[str, ...]:
        """The fields of `Result` that this extreme is ranked by. The order of play breaks a tie."""
        return _RANKED_BY[self]

    @property
    def is_lowest(self) -> bool:
        return self in (Extreme.BEST_GAME, Extreme.BEST_HOLE)

    def mark(self, result: Result) -> int:
        """Gives the figure that this extreme measures, such as the total of a best game."""
        return int(getattr(result, self.fields[0]))

    def ranked(self, categories: Iterable["Category"]) -> list[Appearance]:
        """Lists the game that holds this extreme in each category, the most extreme first."""

        def order(each: Appearance) -> tuple[int, ...]:
            return *(getattr(each.result, name) for name in self.fields), each.sequence

        found = (each.extremes[self] for each in categories if self in each.extremes)
        # Ids differ from one copy to another, so names decide a tie within one game.
        by_name = sorted(found, key=lambda each: each.name_key)
        return sorted(by_name, key=order, reverse=not self.is_lowest)


_RANKED_BY = {
    Extreme.BEST_GAME: ("total",),
    Extreme.WORST_GAME: ("total",),
    Extreme.WIDEST_WIN: ("margin",),
    Extreme.BEST_HOLE: ("best_hole", "best_hole_bare"),
    Extreme.WORST_HOLE: ("worst_hole",),
}


class Category(NamedTuple):
    """One player's games of one set of rules and one length, with the extremes among them."""

    player_id: int
    rules_key: str
    length: int
    tally: Tally
    extremes: dict[Extreme, Appearance]


@dataclass(frozen=True, slots=True)
class Record:
    """Players who tie for a record share it. `holders` has one game for each of them."""

    kind: Extreme
    mark: int
    holders: list[Appearance]


def records_among(categories: Sequence[Category], kinds: Sequence[Extreme]) -> list[Record]:
    records = []
    for kind in kinds:
        ranked = kind.ranked(categories)
        if not ranked:
            continue
        mark, holders = kind.mark(ranked[0].result), dict[int, Appearance]()
        for each in ranked:
            if kind.mark(each.result) == mark:
                holders.setdefault(each.result.player_id, each)
        records.append(Record(kind, mark, list(holders.values())))
    return records
