"""Asks about what is doubtful in a draft: its blanks, zeros, length, winner and odd names."""

import re
from collections import defaultdict
from collections.abc import Sequence
from statistics import median_low

from scorekeeper.engine import Game, score_game
from scorekeeper.engine.errors import quoted
from scorekeeper.engine.limits import MAX_PLAYERS
from scorekeeper.engine.names import name_key
from scorekeeper.exchange.export import FINISHED
from scorekeeper.exchange.reading import (
    BLANK_ENDS,
    BLANKS,
    ODD_NAMES,
    SHORT,
    WINNERS,
    ZEROS,
    Reading,
)
from scorekeeper.exchange.spreadsheet.drafts import Draft, PlayerScores
from scorekeeper.wording.basics import capital, listed, number

_DASHES = ("-", "–", "—", "−")
_ZERO_MEANS = {"absent": "Did not play", "scores": "A score of 0"}
_BLANK_MEANS = {"zero": "A score of 0", "missed": "No score, so the game gives no win"}
_FINISHED_OR_NOT = {"finished": "Yes, count the win", "unfinished": "No, it ended early"}
_WHO_WON = {"lowest": "The lowest total wins", "skip": "Leave such games out"}
_PLAYER_OR_NOT = {"skip": "Not a player", "players": "A player"}
_BETWEEN_NAMES = re.compile(r"\s*(?:[&,/+]|\band\b)\s*")
_GAMES_LOOKED_AT = 200
# With fewer games or holes than these, a real player's scores would too often look odd by chance.
_ENOUGH_GAMES, _ENOUGH_HOLES = 3, 6
# Numbers are far from the others if they differ by this factor.
_FAR = 4

# One name's number, and everyone else's on the same hole or in the same game.
_Round = tuple[int, list[int]]


def read_blanks(draft: Draft, reading: Reading) -> None:
    """Settles whether each player's blanks and dashes are scores of 0, or missed holes."""
    players, last = draft.players.values(), draft.last_hole
    if draft.status or all(len(player.scores) == last for player in players):
        return
    has_zero = any(0 in player.scores.values() for player in players)
    played = {hole for player in players for hole in player.scores}
    for player in players:
        missed = {hole for hole, mark in player.marks if mark not in _DASHES}
        blanks = set(range(1, last + 1)) - player.scores.keys() - missed
        # Holes that nobody has a score for, before the first that was played, are no zeros.
        if not (blanks and player.scores) or (min(played) > 3 and blanks >= {1, 2, 3}):
            continue
        if _are_zeros(blanks, player, draft, has_zero, reading):
            player.blanks_read_as_zero = tuple(blanks)
            player.scores |= dict.fromkeys(blanks, 0)


def _are_zeros(
    blanks: set[int], player: PlayerScores, draft: Draft, has_zero: bool, reading: Reading
) -> bool:
    """Asks whether these blanks are 0. `has_zero` says that the game has a 0 written out.

    A written total that agrees settles it, unless the player would then win, or might have come
    late or left early, since a formula adds up the same either way. Three blanks at an end have a
    question of their own, since one file may have both zeros and a player who left.
    """
    last = draft.last_hole
    if blanks >= {1, 2, 3} or blanks >= {last - 2, last - 1, last}:
        text = (
            f"{draft.in_words} has no score for {len(blanks)} of {player.name}’s holes, at its "
            f"{'start' if blanks >= {1, 2, 3} else 'end'}. What does a run of blanks mean? "
            "The answer is for all such games."
        )
        return reading.choose(BLANK_ENDS, text, _BLANK_MEANS, "missed") == "zero"
    is_at_an_end = blanks >= {1, 2} or blanks >= {last - 1, last}
    would_win = player.total == min(each.total for each in draft.players.values() if each.scores)
    if player.shortfall == 0 and not (is_at_an_end or would_win or BLANKS in reading.answers):
        reading.warn(
            "A blank or a dash among the scores was read as 0, since the total agrees. "
            "If a hole was missed, put x in its cell."
        )
        return True
    text = (
        f"{draft.in_words} has no score for {player.name}’s hole {min(blanks)}. What does "
        "a blank or a dash mean? The answer is for all of them."
    )
    likely = "missed" if has_zero or player.shortfall or is_at_an_end else "zero"
    return reading.choose(BLANKS, text, _BLANK_MEANS, likely) == "zero"


def read_zero_totals(drafts: Sequence[Draft], reading: Reading) -> None:
    """Asks whether a total of 0 means "did not play", and leaves such players out if it does."""
    zeros = [
        (draft, key)
        for draft in drafts
        if not draft.status and len(draft.players) > 1 and draft.last_hole != 1
        for key, player in draft.players.items()
        if player.total == 0 and not any(player.scores.values())
        if key not in map(name_key, draft.winners)
    ]
    if not zeros:
        return
    names = list(dict.fromkeys(draft.players[key].name for draft, key in zeros))
    where = zeros[0][0].start.row_name
    text = f"There is a total of 0 for {listed(names[:8])}, from {where}. What does it mean?"
    if reading.choose(ZEROS, text, _ZERO_MEANS) == "absent":
        for draft, key in zeros:
            draft.leave_out(key)


def settle_length(draft: Draft, longest: int, reading: Reading) -> None:
    """Asks whether a game that stops before the sheet's last hole was finished.

    `longest` is the most holes that any game in the file has scores for.
    """
    played, on_sheet = draft.last_hole, draft.holes_on_sheet
    if not 0 < played < on_sheet or draft.length or draft.is_unfinished:
        return
    # A family that never plays more than nine holes may still use a scorecard for 18.
    finished = (played, longest, on_sheet) == (9, 9, 18) or draft.status == FINISHED
    if not finished:
        text = (
            f"{draft.in_words} has scores for {played} of the sheet’s {on_sheet} holes. Was it "
            "finished? The answer is for all such games."
        )
        finished = reading.choose(SHORT, text, _FINISHED_OR_NOT) == "finished"
    if finished:
        draft.holes_on_sheet = played


def is_winner_accepted(draft: Draft, game: Game, reading: Reading) -> bool:
    """Whether to keep the game. It asks if the Winner column and the lowest total disagree."""
    # If the column has several texts in one game, it names the winner of each hole.
    if len(draft.winners) != 1 or game.solo or game.ended_early:
        return True
    [(text, spot)] = draft.winners.items()
    names = [seat.name for seat in game.seats]
    stated = _player_called(text, names) or [
        name for part in _BETWEEN_NAMES.split(text) for name in _player_called(part, names)
    ]
    winners = score_game(game).winners if stated else []
    if {each.seat.name for each in winners} == set(stated):
        return True
    lowest, total = listed(each.seat.name for each in winners), winners[0].total
    doubt = (
        f"{capital(spot.cell_name)} says that {listed(stated)} won, but {lowest} "
        f"{'share' if len(winners) > 1 else 'has'} the lowest total, {number(total)}."
    )
    text = f"{doubt} If a score is wrong, change its cell. Otherwise, what should be done?"
    is_kept = reading.choose(WINNERS, text, _WHO_WON) == "lowest"
    # The question names only the first such game, so each one is listed.
    reading.warn(f"{doubt} {'The lowest total wins' if is_kept else 'The game was left out'}.")
    return is_kept


def _player_called(text: str, names: list[str]) -> list[str]:
    """Returns the one name that equals the text or else starts with it. The list may be empty."""
    key = name_key(text)
    same = [name for name in names if name_key(name) == key]
    found = same or [name for name in names if key and name_key(name).startswith(key)]
    return found if len(found) == 1 else []


def ask_about_odd_names(drafts: Sequence[Draft], reading: Reading) -> None:
    """Asks about names such as Stakes, whose numbers are not like a player's scores."""
    odd: dict[str, str] = {}
    # Of Ann, Bo and the gap between them, each may look odd. The last is likeliest to be no player.
    for (key, name, are_holes), pairs in reversed(_rounds_by_name(drafts).items()):
        is_enough = len(pairs) >= (_ENOUGH_HOLES if are_holes else _ENOUGH_GAMES)
        if is_enough and (why := _oddity(pairs, with_sums=not odd)):
            odd[key] = f"{quoted(name)} {why}"
    if not odd:
        return
    text = f"{listed(list(odd.values())[:8])}. Is that a player?"
    if reading.choose(ODD_NAMES, text, _PLAYER_OR_NOT) == "skip":
        for draft in drafts:
            for key in odd.keys() & draft.players.keys():
                draft.leave_out(key)


def _rounds_by_name(drafts: Sequence[Draft]) -> dict[tuple[str, str, bool], list[_Round]]:
    """Returns some rounds of each name, by its key, its spelling and whether they are holes."""
    rounds = defaultdict(list)
    for draft in drafts[:_GAMES_LOOKED_AT]:
        # In our own export every name is a player. A game with too many players is refused later.
        if draft.status or len(draft.players) > MAX_PLAYERS:
            continue
        numbers = {key: each.scores or {0: each.total} for key, each in draft.players.items()}
        for key, player in draft.players.items():
            for hole, own in numbers[key].items():
                if others := [n[hole] for who, n in numbers.items() if who != key and hole in n]:
                    rounds[key, player.name, hole > 0].append((own, others))
    return rounds


def _oddity(pairs: list[_Round], *, with_sums: bool) -> str:
    """Says how a name's numbers are not like scores, or returns "" if they are like them."""
    own = [number for number, _ in pairs]
    others = [number for _, theirs in pairs for number in theirs]
    if all(theirs == pairs[0][1] for _, theirs in pairs):
        return ""  # The others never change, so they are nothing to compare with.
    if len(set(own)) == 1:
        return f"always has {own[0]}"
    if with_sums and all(
        len(theirs) > 1 and abs(number) in (sum(theirs), min(theirs), max(theirs) - min(theirs))
        for number, theirs in pairs
    ):
        return "always has a number that can be worked out from the others"
    if min(own) >= _FAR * max(*others, _FAR):
        return "has numbers far above the others"
    far_below = min(own) >= 0 and max(*own, 1) * _FAR <= median_low(others)
    return "has numbers far below the others" if far_below else ""
