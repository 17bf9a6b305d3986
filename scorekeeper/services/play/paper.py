"""Reads the numbers of a paper sheet, and fills a stored game with them.

A sheet is read as text for each box. The boxes of a game with totals only are on the hole `TOTALS`.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Final

from scorekeeper.engine import AWAY, Adjustment, Away, InputError, ScorekeeperError, write_entry
from scorekeeper.engine.errors import quoted
from scorekeeper.engine.limits import MAX_POINTS, MAX_TOTAL
from scorekeeper.engine.notation import read_number
from scorekeeper.services.play.changing import change_game
from scorekeeper.store.facts import FactKind, Facts, Key, StoredGame, with_length, without_play_off
from scorekeeper.store.saving import edited

TOTALS: Final = 0

Box = tuple[int, int]
_Entries = Mapping[Box, int | Away]
# One hole of a sheet, by seat.
_Row = Mapping[int, int | Away]

_OTHER_PLAYERS = (
    "The players have changed since this page opened. "
    "Check each column against the paper, and save again."
)


@dataclass(frozen=True, slots=True)
class TypedSheet:
    """`typed` holds only the boxes that were changed, and `shown` what they held before that.

    `players` is what `players_in` gave when the sheet was shown.
    """

    typed: Mapping[Box, str]
    shown: Mapping[Box, str]
    players: str


class RefusedSheetError(ScorekeeperError):
    """Nothing was saved. `problems` are by box, or under None for the whole sheet.

    The sheet `is_stale` if it would replace something that it did not show. `stored` is the game as
    it now stands.
    """

    def __init__(
        self, stored: StoredGame, problems: Mapping[Box | None, str], *, is_stale: bool = False
    ) -> None:
        super().__init__(" ".join(problems.values()))
        self.stored, self.problems, self.is_stale = stored, problems, is_stale


def read_box(typed: str, name: str, hole: int) -> int | Away:
    """Reads this player's score on a hole."""
    if hole == TOTALS:
        return read_total(typed, name)
    what = f"{name}’s score on hole {hole}"
    if not typed.strip():
        raise InputError(f"{what} is missing. Type it, or “away” if they sat that hole out.")
    return AWAY if typed.strip().lower() == AWAY.value else _read_points(typed, what, MAX_POINTS)


def read_total(typed: str, name: str) -> int:
    if not typed.strip():
        raise InputError(f"{name}’s total is missing.")
    return _read_points(typed, f"{name}’s total", MAX_TOTAL)


def _read_points(typed: str, what: str, most: int) -> int:
    points = read_number(typed)
    if points is None:
        raise InputError(f"{what} must be a whole number, not {quoted(typed)}.")
    if abs(points) > most:
        raise InputError(f"{what} must be from −{most} to {most}, not {quoted(typed)}.")
    return points


def sheet_of(stored: StoredGame) -> dict[Box, str]:
    """Gives the text of each box that is not empty. A score has any penalty in it already."""
    return {box: str(write_entry(entry)) for box, entry in _entries_of(stored).items()}


def players_in(stored: StoredGame) -> str:
    """Says who has which seat, whatever their order round the table."""
    numbers = sorted(seat.number for seat in stored.game.seats)
    return " ".join(f"{number}:{stored.player_id(number)}" for number in numbers)


def fill_in(group_id: int, game_id: str, sheet: TypedSheet) -> StoredGame:
    """Saves the boxes that were typed in, as one change. Raises `RefusedSheetError`."""

    def decide(stored: StoredGame) -> Facts:
        entries = _new_entries(stored, sheet)
        if not entries:
            return {}
        if stored.game.totals_only:
            totals = {Key(FactKind.SEAT, seat=seat): total for (_, seat), total in entries.items()}
            return {key: stored.facts[key] | {"stated_total": totals[key]} for key in totals}
        return _hole_edits(stored, entries)

    return change_game(group_id, game_id, decide)


def check_unseen(stored: StoredGame, sheet: TypedSheet) -> None:
    """Refuses a sheet that would replace a score or a player that it did not show."""
    problems: dict[Box | None, str] = {}
    if sheet.players != players_in(stored):
        problems[None] = _OTHER_PLAYERS
    saved, texts = _entries_of(stored), sheet_of(stored)
    for seat in stored.game.seats:
        for box in (each for each in sheet.typed if each[1] == seat.number):
            if texts.get(box, "") == sheet.shown.get(box, ""):
                continue
            with suppress(InputError):
                if read_box(sheet.typed[box], seat.name, box[0]) == saved.get(box):
                    continue
            where = "total" if box[0] == TOTALS else f"hole {box[0]}"
            problems[box] = (
                f"{seat.name}’s {where} has been saved as {texts.get(box, 'empty')} since this "
                f"page opened. Saving again replaces that with {quoted(sheet.typed[box])}."
            )
    if problems:
        raise RefusedSheetError(stored, problems, is_stale=True)


def _entries_of(stored: StoredGame) -> dict[Box, int | Away]:
    game = stored.game
    if game.totals_only:
        return {(TOTALS, seat.number): seat.stated_total or 0 for seat in game.seats}
    return {
        (hole.number, seat): AWAY if score.away else score.points
        for hole in stored.card.holes
        for seat, score in hole.result.scores.items()
    }


def _new_entries(stored: StoredGame, sheet: TypedSheet) -> _Entries:
    """Reads the boxes that differ from the game's. No box may be empty, down to the last typed."""
    check_unseen(stored, sheet)
    saved, texts = _entries_of(stored), {**sheet_of(stored), **sheet.typed}
    last = max((hole for hole, _ in sheet.typed), default=0)
    entries, problems = {}, dict[Box | None, str]()
    game = stored.game
    for hole in [TOTALS] if game.totals_only else range(1, last + 1):
        # An imported game can have gaps among its scores, which nobody may be able to fill.
        may_have_gaps = game.is_final(hole) and hole <= game.last_entered
        for seat in game.seats:
            box = hole, seat.number
            if box in sheet.typed or not (box in saved or may_have_gaps):
                try:
                    entries[box] = read_box(texts.get(box, ""), seat.name, hole)
                except InputError as error:
                    problems[box] = str(error)
    if problems:
        raise RefusedSheetError(stored, problems)
    return {box: entry for box, entry in entries.items() if entry != saved.get(box)}


def _hole_edits(stored: StoredGame, entries: _Entries) -> Facts:
    """Gives the facts that make the game's scores those of the sheet."""
    game, typed_holes = stored.game, {hole for hole, _ in entries}
    sheet, last = {**_entries_of(stored), **entries}, max(typed_holes)
    edits: dict[Key, Any] = {}
    for box, entry in entries.items():
        edits[Key(FactKind.HAND, *box)] = write_entry(entry)
        edits[Key(FactKind.ADJUSTMENT, *box)] = None
    if last > game.holes:
        edits |= with_length(game, last) | without_play_off(game)
    for hole in range(1, last + 1):
        row = {seat: entry for (each, seat), entry in sheet.items() if each == hole}
        # A hole that the app has scored stays under the rules, unless they disagree with the sheet.
        stays = _is_whole(stored, hole) and (
            hole not in typed_holes or _scores_as_shown(edited(stored, edits), hole, row)
        )
        if not stays and not game.is_final(hole):
            edits[Key(FactKind.FINAL_HOLE, hole)] = True
            if any((hole, seat) not in entries for seat in row):
                edits |= _as_numbers(stored, edited(stored, edits), hole, row)
    card = edited(stored, edits).card
    if len(card.holes) < last:
        message = (
            f"A total reached {game.rules.ends_at} on hole {len(card.holes)}, which ended the "
            "game. Empty the holes after it."
        )
        raise RefusedSheetError(stored, {None: message})
    if card.complete:
        edits[Key(FactKind.ENDED_EARLY)] = False
    return edits


def _is_whole(stored: StoredGame, hole: int) -> bool:
    return any(each.number == hole and each.result.whole for each in stored.card.holes)


def _scores_as_shown(stored: StoredGame, hole: int, row: _Row) -> bool:
    scores = _entries_of(stored)
    return _is_whole(stored, hole) and all(scores[hole, seat] == row[seat] for seat in row)


def _as_numbers(before: StoredGame, after: StoredGame, hole: int, row: _Row) -> dict[Key, Any]:
    """Replaces each hand that would lose a penalty or a bonus with its number on the sheet.

    The rules add nothing on this hole, which is now final. A later correction replaces the whole
    number, so no part of the old score can stay behind.
    """
    edits, scores = {}, _entries_of(after)
    for seat, shown in row.items():
        if isinstance(shown, int) and scores.get((hole, seat), shown) != shown:
            hand = shown - after.game.adjustments.get((hole, seat), Adjustment(0)).points
            if abs(hand) > MAX_POINTS:
                message = f"Correct hole {hole} on the game’s page: it has too large a penalty."
                raise RefusedSheetError(before, {None: message})
            edits[Key(FactKind.HAND, hole, seat)] = write_entry(hand)
    return edits
