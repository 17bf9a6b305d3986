"""Turns each draft into a `Game`, with its rules, seats, note and import key."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from scorekeeper.engine import Game, InputError, Rules, Seat
from scorekeeper.engine.errors import quoted
from scorekeeper.engine.limits import MAX_HOLES, MAX_PLAYERS, MAX_POINTS, MAX_TOTAL
from scorekeeper.exchange.naming_rules import RulesNamed, is_golf
from scorekeeper.exchange.reading import NUMBERS, TOTALS, FoundGame, Reading, fitted_note
from scorekeeper.exchange.spreadsheet import checks, own_export
from scorekeeper.exchange.spreadsheet.captions import is_title
from scorekeeper.exchange.spreadsheet.drafts import Draft, PlayerScores
from scorekeeper.exchange.spreadsheet.layout import ColumnRole
from scorekeeper.exchange.spreadsheet.rows import UUID
from scorekeeper.exchange.spreadsheet.totals import settle_totals
from scorekeeper.wording.basics import listed


def add_games(drafts: Iterable[Draft], rules_named: RulesNamed, reading: Reading) -> None:
    """Adds the drafts to `reading.games`, asking about totals and winners that do not agree."""
    seen: set[str] = set()
    for draft in drafts:
        game = _game(draft, rules_named, reading)
        key = reading.key_of(_as_written(draft, game, reading), draft.row_digests)
        if not draft.is_unfinished:
            game = settle_totals(game, draft, reading)
        own_export.warn_of_other_standing(game, draft, reading)
        # Our export has each game's id in its Game column. Only one game can keep an id.
        text = draft.detail(ColumnRole.GAME).text
        uuid = text if UUID.fullmatch(text) and text not in seen else None
        seen.add(text)
        unplayed = 0 if game.totals_only or draft.length else game.holes - draft.last_hole
        # Which totals count must be settled before they are compared with a written winner.
        if TOTALS not in reading.questions and checks.is_winner_accepted(draft, game, reading):
            reading.add(FoundGame(game, key, uuid, unplayed=unplayed, rows=draft.row_digests))


def _game(draft: Draft, rules_named: RulesNamed, reading: Reading) -> Game:
    players, last = list(draft.players.values()), draft.last_hole
    _check_limits(draft)
    rules = _rules(draft, rules_named, reading)
    game = Game(
        rules,
        seats=(),
        holes=draft.length or rules.holes,
        final=True,
        played_on=draft.day,
        note=_note(draft),
        adjustments={
            (hole, list(draft.players).index(key) + 1): adjustment
            for (hole, key), adjustment in draft.adjustments.items()
        },
    )
    if any(player.sums and not player.scores for player in players) and not draft.is_unfinished:
        if last:
            reading.warn(
                f"{draft.in_words} has a total with no holes, so only the totals were kept."
            )
        return _seated(replace(game, adjustments={}), players, reading, totals_only=True)
    planned = draft.length or draft.holes_on_sheet
    game = _seated(replace(game, holes=max(last, planned)), players, reading)
    if len(game.hands) < game.holes * len(players):
        lacks = f"{draft.in_words} has no {_missing_scores(draft, game.holes)}."
        reading.warn(f"{lacks} It counts as ended early, which gives no win.")
        game = replace(game, ended_early=True)
    return own_export.without_uncounted_holes(game, draft, reading)


def _rules(draft: Draft, rules_named: RulesNamed, reading: Reading) -> Rules:
    """Returns the rules that the person chose, or else those that the sheet names."""
    named = draft.detail(ColumnRole.RULES).text or draft.caption.rules
    if rules := reading.rules or rules_named(named):
        return rules
    if named:
        reading.warn(
            f"There are no rules called {quoted(named)}, so those games are {NUMBERS.name}."
        )
    title = draft.detail(ColumnRole.GAME).text
    return (is_golf(title) and rules_named(title)) or NUMBERS


def _seated(
    game: Game, players: list[PlayerScores], reading: Reading, totals_only: bool = False
) -> Game:
    """Returns the game with these players' seats and scores."""
    seats, hands = [], dict[tuple[int, int], int]()
    for seat, player in enumerate(players, 1):
        total, scores = (player.total, {}) if totals_only else (None, player.scores)
        seats.append(Seat(seat, player.name, player.head_start, stated_total=total))
        hands |= {reading.box(hole, seat): score for hole, score in scores.items()}
    return replace(game, seats=tuple(seats), hands=hands)


def _as_written(draft: Draft, game: Game, reading: Reading) -> Game:
    """Returns the game from which the import key is made, so that answers do not change the key.

    It includes the players who were left out, and its blanks are not read as 0.
    """
    players = list(draft.players.values())
    if not draft.left_out and not any(player.blanks_read_as_zero for player in players):
        return game
    players = [player for player in (*players, *draft.left_out) if player.scores or player.sums]
    game = _seated(game, players, reading, game.totals_only)
    hands = {
        (hole, seat): score
        for (hole, seat), score in game.hands.items()
        if hole not in players[seat - 1].blanks_read_as_zero
    }
    return replace(game, hands=hands)


def _check_limits(draft: Draft) -> None:
    """Refuses a game that is too large. Cells that are each in range can add up to too much."""
    players = draft.players.values()
    scores = [score for player in players for score in (player.head_start, *player.scores.values())]
    scores += [adjustment.points for adjustment in draft.adjustments.values()]
    for found, most, what in (
        ([len(players)], MAX_PLAYERS, "players"),
        ([draft.holes_on_sheet], MAX_HOLES, "holes"),
        (scores, MAX_POINTS, "points for a hole, a penalty or a head start"),
        (
            [player.total for player in players if not player.scores],
            MAX_TOTAL,
            "points for a total",
        ),
    ):
        if abs(worst := max(found, key=abs, default=0)) > most:
            raise InputError(
                f"{draft.in_words} has {worst} {what}: a game can have at most {most}."
            )


def _note(draft: Draft) -> str:
    """Joins the game's title and note. An undated game also keeps any words such as "May 2019"."""
    game, year = draft.detail(ColumnRole.GAME), draft.detail(ColumnRole.YEAR).text
    titled = is_title(game) and not (UUID.fullmatch(game.text) or is_golf(game.text))
    when = [] if draft.day else [draft.date.cell.text if draft.date else "", year]
    title = game.text if titled else draft.caption.title
    note = draft.detail(ColumnRole.NOTE).text or draft.caption.note
    parts = [title, *(each for each in when if re.search(r"\d", each)), note]
    return fitted_note(" · ".join(dict.fromkeys(filter(None, parts))))


def _missing_scores(draft: Draft, holes: int) -> str:
    """Names the scores that the game lacks, in words that follow "has no"."""
    boxes = product(range(1, holes + 1), draft.players.values())
    blanks = [f"{player.name}’s hole {hole}" for hole, player in boxes if hole not in player.scores]
    if len(blanks) == (holes - draft.last_hole) * len(draft.players):
        return f"scores after hole {draft.last_hole} of {holes}"
    if len(blanks) > 3:
        blanks[2:] = [f"{len(blanks) - 2} more"]
    return f"score for {listed(blanks)}"
