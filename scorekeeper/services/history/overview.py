"""This module gathers what the home page shows, and the latest games."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from scorekeeper.engine.stats.standings import EveningStanding, evening_standings
from scorekeeper.store import loading
from scorekeeper.store.database import reading
from scorekeeper.store.facts import StoredGame

IN_PROGRESS_SHOWN = 12
RECENT_SHOWN = 5
EVENING_GAMES = 60


@dataclass(frozen=True, slots=True)
class Overview:
    """`lead` is the game to go back to, or to play again. `player_ids` are today's, by name."""

    in_progress: list[StoredGame]
    recent: list[StoredGame]
    evening: list[EveningStanding]
    lead: StoredGame | None = None
    player_ids: Mapping[str, int] = field(default_factory=dict)


@reading()
def overview(group_id: int, today: date, own_game: str | None = None) -> Overview:
    """Puts `own_game`, the one that this phone last played, before other tables' games."""
    playing = loading.games_in_progress(group_id, own_game, IN_PROGRESS_SHOWN)
    recent = loading.latest_finished(group_id, RECENT_SHOWN)
    todays = loading.games_on(group_id, today, EVENING_GAMES)
    # A game that was left unfinished stops leading once a later day's game has been played out.
    since = min(today, recent[0].game.played_on or today) if recent else date.min
    leads = [each for each in playing if (each.game.played_on or today) >= since]
    leads += [
        each
        for each in recent
        if each.uuid == own_game and each.game.played_on == since and each.next_uuid is None
    ]
    leads += recent
    ids = {name: player for each in todays for player, name in each.names.items()}
    evening = evening_standings([each.card for each in todays])
    return Overview(playing, recent, evening, next(iter(leads), None), ids)


@reading()
def latest_games(group_id: int) -> list[StoredGame]:
    """Lists the games most likely to be printed: the last in progress, and the last finished."""
    playing = loading.games_in_progress(group_id, None, 1)
    return playing + loading.latest_finished(group_id, RECENT_SHOWN)
