"""A period is a range of dates, and a season is one that a group has named."""

from datetime import date
from typing import NamedTuple

from scorekeeper.engine.errors import InputError
from scorekeeper.engine.names import clean_name

MAX_SEASONS = 200
MAX_FEWEST_GAMES = 999


class Period(NamedTuple):
    """A range of dates, with both ends included. With neither end it is all time.

    Only all time includes the games that have no date.
    """

    first: date | None = None
    last: date | None = None

    @classmethod
    def of_year(cls, year: int) -> "Period":
        return cls(date(year, 1, 1), date(year, 12, 31))


ALL_TIME = Period()


class Season(NamedTuple):
    """A player needs `fewest_games` to be ranked. With None, `leaderboard` uses its usual rule."""

    name: str
    first: date
    last: date
    fewest_games: int | None = None

    @property
    def period(self) -> Period:
        return Period(self.first, self.last)


def checked_period(first: date | None, last: date | None) -> Period:
    if first and last and first > last:
        raise InputError("The “from” date is after the “to” date. Swap them round.")
    return Period(first, last)


def check_fewest_games(games: int | None) -> None:
    if games is not None and not 1 <= games <= MAX_FEWEST_GAMES:
        raise InputError(f"The minimum for a place must be from 1 to {MAX_FEWEST_GAMES} games.")


def checked_season(name: str, first: date, last: date, fewest_games: int | None) -> Season:
    checked_period(first, last)
    check_fewest_games(fewest_games)
    return Season(clean_name(name), first, last, fewest_games)
