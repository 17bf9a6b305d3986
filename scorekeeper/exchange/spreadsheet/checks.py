"""These functions check drafts against their own totals, winners and usual scores."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from itertools import pairwise, product, zip_longest
from operator import mul
from statistics import median, median_low

from scorekeeper.engine import Adjustment, Game, score_game
from scorekeeper.engine.errors import quoted
from scorekeeper.engine.limits import MAX_PLAYERS, MAX_POINTS
from scorekeeper.engine.names import name_key
from scorekeeper.exchange.reading import SCORES, ZEROS, Question, Reading, fitted_note
from scorekeeper.exchange.spreadsheet.drafts import Draft, Line
from scorekeeper.wording.basics import capital, counted, listed, number

_CHOICES = {"holes": "Each hole’s own score", "running": "Running totals"}
# Few hands score below the first or above the last. Between the last two, either could be meant.
_LOWEST_HAND, _USUAL_HAND, _HIGHEST_HAND = -20, 40, 65

_DASHES = ("-", "–", "—", "−")
_ZERO_MEANS = {"scores": "A score of 0", "absent": "Did not play"}
_USUAL_TOTAL, _MOST_EXTRAS = 20, 3
_BETWEEN_NAMES = re.compile(r"\s*(?:[&,/+]|\band\b)\s*")

# Everyone's number on one hole, or in a game of which there are only totals. By `name_key`.
Round = dict[str, int]

_ROUNDS_LOOKED_AT = 200
# With fewer, a real player's scores would too often look odd by chance.
_ENOUGH_GAMES, _ENOUGH_HOLES = 2, 6
_FAR_BELOW = 4
_WORKED_OUT: dict[str, Callable[[list[int]], int]] = {
    "the sum of the others": sum,
    "the gap between the others": lambda others: max(others) - min(others),
    "the winner’s margin": lambda others: sorted(others)[1] - min(others),
    "the first player’s less the second’s": lambda others: others[0] - others[1],
    "the second player’s less the first’s": lambda others: others[1] - others[0],
    "the lowest of the others": min,
    "the highest of the others": max,
}


class _Running(IntEnum):
    NO = 0
    UNLIKELY = 1
    PERHAPS = 2
    YES = 3


def undo_running_totals(drafts: Sequence[Draft], reading: Reading) -> None:
    """Games that could be either way follow the others in the file, if those agree."""
    verdicts = {draft: _verdict(draft) for draft in drafts if draft.last_hole > 1}
    plain = [draft for draft in verdicts if verdicts[draft] is _Running.NO]
    if len(plain) * 2 > len(verdicts):
        # Where single holes score as high, a game that only rises does so by chance.
        usual = max(map(_highest, plain))
        verdicts |= {draft: _Running.NO for draft in verdicts if _highest(draft) <= usual}
    if len(sure := {*verdicts.values()} & {_Running.NO, _Running.YES}) == 1:
        verdicts = dict.fromkeys(verdicts, max(sure))
    running = [draft for draft in verdicts if verdicts[draft] is _Running.YES]
    doubtful = [draft for draft in verdicts if verdicts[draft] is _Running.PERHAPS]
    where = f" from {(doubtful or running)[0].start.in_row}" if running or doubtful else ""
    text, answer = f"Are the numbers{where} each hole’s own score, or running totals?", None
    if running or doubtful or SCORES in reading.answers:
        warning = (
            f"The numbers in {counted(len(running), 'game')} were read as running totals, so "
            "each hole’s score is the step from the hole before."
        )
        question = Question(SCORES, text, _CHOICES, "running")
        answer = reading.choose(question, warning=warning if running and not doubtful else "")
    elif not sure and _only_rise(verdicts):
        warning = "The scores never fall from one hole to the next. They may be running totals."
        reading.assume(Question(SCORES, text, _CHOICES, "holes"), warning)
    if answer == "running":
        those = running + doubtful or list(verdicts)
        for line in (line for draft in those for line in draft.lines.values()):
            line.scores = dict(zip(sorted(line.scores), _steps(line), strict=True))


def _highest(draft: Draft) -> int:
    return max(max(line.scores.values(), default=0) for line in draft.lines.values())


def _only_rise(drafts: Iterable[Draft]) -> bool:
    """Whether many scores rise by uneven steps and never fall, which is seldom chance."""
    steps = [step for each in drafts for line in each.lines.values() for step in _steps(line)[1:]]
    return len(steps) > 7 and min(steps) >= 0 and len(set(steps)) > 3


def _steps(line: Line) -> list[int]:
    totals = [line.scores[hole] for hole in sorted(line.scores)]
    return [after - before for before, after in pairwise([0, *totals])]


def _verdict(draft: Draft) -> _Running:
    lines = [line for line in draft.lines.values() if line.scores]
    summed = sum(_shortfall(line) == 0 for line in lines)
    ended = sum(line.stated_total == line.scores[max(line.scores)] for line in lines)
    if summed or ended * 2 > len(lines) or draft.status:
        return _Running.YES if ended > summed and not draft.status else _Running.NO
    steps = [step for line in lines for step in _steps(line)[1:]]
    falls = sum(step < 0 for step in steps) / len(steps) if steps else 1
    highest = _highest(draft)
    if falls > (0.4 if highest > _HIGHEST_HAND else 0.25):
        return _Running.NO
    if min(steps) < _LOWEST_HAND:
        # It may be a slip in a running total.
        return _Running.PERHAPS if falls < 0.2 and highest > _HIGHEST_HAND else _Running.NO
    rises = all(line.scores[max(line.scores)] > line.scores[min(line.scores)] for line in lines)
    # One high score can be a penalty.
    stays_high = any(sum(n > _USUAL_HAND for n in line.scores.values()) > 1 for line in lines)
    if highest > _HIGHEST_HAND and len(steps) > 5 and rises and stays_high:
        return _Running.YES
    return _Running.PERHAPS if highest > _USUAL_HAND and rises else _Running.UNLIKELY


def check_sums(line: Line, reading: Reading) -> None:
    """A sum may cover the game so far, or the holes since the last sum, or either nine."""

    def holes(first: int, last: int) -> int:
        return sum(score for hole, score in line.scores.items() if first <= hole <= last)

    total, since = sum(line.scores.values()), 1
    parts = [each for each in line.sums if each.label and not line.scores]
    if parts[1:] and line.total not in (sum(each.value for each in parts), parts[-1].value):
        sums = f"{line.name}’s subtotals in {parts[0].spot.in_row}"
        reading.warn(f"{sums} do not add up to the total, {number(line.total)}, which counts.")
    for each in line.sums if line.scores else ():
        stretch = holes(since, each.after)
        if each.label:
            right, what = stretch, quoted(each.label)
            allowed = {stretch, holes(1, each.after)}
            allowed |= {holes(1, 9), holes(10, 18)} if each.after >= 18 else set()
        else:
            right, what = holes(1, each.after) - line.head_start, "total"
            allowed = {right, holes(1, each.after), total, total - line.head_start}
            allowed |= {stretch} if since <= each.after and each is not line.sums[-1] else set()
        if each.value not in allowed:
            reading.warn(
                f"{line.name}’s {what} in {each.spot.in_cell} is {number(each.value)}, but the "
                f"holes add up to {number(right)}, which is what counts."
            )
        since = each.after + 1


def read_blanks(draft: Draft, reading: Reading) -> None:
    """Makes a blank 0 where the player's total is right so, unless they came late or left early.

    Excel's accounting format shows every 0 as "-". So a game that has a 0 is not in it.
    """
    lines, last = draft.lines.values(), draft.last_hole
    if draft.status or all(len(line.scores) == last for line in lines):
        return
    played = {hole for line in lines for hole in line.scores}
    has_zero = any(0 in line.scores.values() for line in lines)
    for line in lines:
        marks = dict(line.marks)
        dashes = {hole for hole, mark in marks.items() if mark in _DASHES and hole <= last}
        empty = played - line.scores.keys() - marks.keys()
        missed = {1, 2} <= dashes | empty or {last - 1, last} <= dashes | empty
        zeros = empty if has_zero else dashes | empty
        if zeros and line.scores and not missed and _shortfall(line) == 0:
            line.scores |= dict.fromkeys(zeros, 0)
            line.empty = tuple(empty)
            reading.warn(
                "A blank or a dash among the scores was read as 0 where the total is right. "
                "If a hole was missed, put x in its cell."
            )


def read_zero_totals(drafts: Sequence[Draft], reading: Reading) -> None:
    """Where games end at 40 or 60, a player with nothing but 0 may not have played."""
    zeros = [
        (draft, key)
        for draft in drafts
        if not draft.status and len(draft.lines) > 1
        for key, line in draft.lines.items()
        if line.total == 0 and not any(line.scores.values())
    ]
    totals = [line.total for draft in drafts[:200] for line in draft.lines.values() if line.total]
    if not zeros or not (ZEROS in reading.answers or median(totals or [0]) >= _USUAL_TOTAL):
        return
    question = Question(ZEROS, "What does a total of 0 mean?", _ZERO_MEANS, "scores")
    # A Winner column settles it, or gives a warning of its own.
    unsettled = [(draft, draft.lines[key].name) for draft, key in zeros if not draft.winners]
    warning = unsettled and (
        f"A total of 0 for {listed(list(dict.fromkeys(name for _, name in unsettled))[:8])}, "
        f"from {unsettled[0][0].start.in_row}, was read as a score. It may mean “did not play”."
    )
    if reading.assume(question, warning or "") == "absent":
        for draft, key in zeros:
            draft.leave_out(key)


def _shortfall(line: Line) -> int | None:
    """How much more the written total is than the holes."""
    total = line.stated_total
    return None if total is None else total + line.head_start - sum(line.scores.values())


def adjustments_of(draft: Draft, reading: Reading) -> dict[tuple[int, int], Adjustment]:
    """The extras that the totals include, by hole and seat. It takes them out of those totals."""
    lines, adjustments = list(draft.lines.values()), dict[tuple[int, int], Adjustment]()
    labels = {where: extra.label for line in lines for where, extra in line.extras.items()}
    for where, sign in zip_longest(labels, _signs(lines, list(labels)[:_MOST_EXTRAS])):
        if not sign:
            reading.warn(f"{capital(where)} was left out: it is not a hole or a total.")
            continue
        reading.warn(
            f"The totals include {quoted(labels[where])}, so its points were kept, as an "
            "adjustment to the hole before it."
        )
        for seat, line in enumerate(lines, 1):
            if (extra := line.extras.get(where)) and (points := sign * extra.value):
                before = (hole for hole in line.scores if hole <= extra.after)
                place = max(before, default=min(line.scores)), seat
                so_far = adjustments.get(place, Adjustment(0))
                note = fitted_note(f"{so_far.note}, {extra.label}".removeprefix(", "))
                adjustments[place] = Adjustment(so_far.points + points, note)
                at = max(at for at, each in enumerate(line.sums) if not each.label)
                line.sums[at] = line.sums[at]._replace(value=line.sums[at].value - points)
    return adjustments


def _signs(lines: list[Line], extras: list[str]) -> tuple[int, ...]:
    """For each extra: 1 if it is added to the totals, -1 if it is taken off, and else 0."""
    if not extras or not all(line.scores for line in lines):
        return ()
    points = [
        [line.extras[at].value if at in line.extras else 0 for at in extras] for line in lines
    ]
    if any(abs(each) * _MOST_EXTRAS > MAX_POINTS for own in points for each in own):
        return ()
    shortfalls, ways = list(map(_shortfall, lines)), product((0, 1, -1), repeat=len(extras))
    return next((way for way in ways if [sum(map(mul, way, p)) for p in points] == shortfalls), ())


def check_winner(draft: Draft, game: Game, reading: Reading) -> None:
    # A column that names several in one game gives the winner of each hole.
    if len(draft.winners) != 1 or game.solo or game.ended_early:
        return
    [(said, spot)] = draft.winners.items()
    names = [seat.name for seat in game.seats]
    stated = _named(said, names) or [
        name for part in _BETWEEN_NAMES.split(said) for name in _named(part, names)
    ]
    winners = score_game(game).winners if stated else []
    if {each.seat.name for each in winners} == set(stated):
        return
    lowest, total = listed(each.seat.name for each in winners), winners[0].total
    has, wins = ("share", "each gets a win") if len(winners) > 1 else ("has", "gets the win")
    advice = " If 0 means that someone did not play, empty that cell." if total == 0 else ""
    reading.warn(
        f"{capital(spot.in_cell)} says that {listed(stated)} won, but {lowest} {has} the lowest "
        f"total, {number(total)}, and {wins}.{advice}"
    )


def _named(text: str, names: list[str]) -> list[str]:
    """The one player who has this name, or whose name begins so."""
    key = name_key(text)
    same = [name for name in names if name_key(name) == key]
    found = same or [name for name in names if key and name_key(name).startswith(key)]
    return found if len(found) == 1 else []


def warn_of_suspects(drafts: Sequence[Draft], reading: Reading) -> None:
    """Tells of names whose numbers are not like scores. In our own files, all are players."""
    rounds: dict[tuple[bool, str], list[Round]] = defaultdict(list)
    names, suspects = dict[str, str](), dict[str, str]()
    for draft in (each for each in drafts if not each.status and len(each.lines) <= MAX_PLAYERS):
        lists = [rounds[draft.last_hole > 0, key] for key in draft.lines]
        if all(len(own) >= _ROUNDS_LOOKED_AT for own in lists):
            continue
        by_hole: dict[int, Round] = defaultdict(dict)
        for (key, line), own in zip(draft.lines.items(), lists, strict=True):
            names.setdefault(key, line.name)
            for hole, score in (line.scores or {0: line.stated_total or 0}).items():
                by_hole[hole][key] = score
                own.append(by_hole[hole])
    # From the right, since of Ann, Bo and their sum each can be worked out from the others.
    for (of_holes, key), own in reversed(rounds.items()):
        others = ([n for k, n in each.items() if k != key and k not in suspects] for each in own)
        pairs = [(each[key], theirs) for each, theirs in zip(own, others, strict=True) if theirs]
        if len(pairs) >= (_ENOUGH_HOLES if of_holes else _ENOUGH_GAMES) and (why := _oddity(pairs)):
            suspects[key] = names[key]
            reading.warn(f"{quoted(names[key])} was read as a player, but may not be one: {why}.")
    reading.suspects = list(suspects.values())


def _oddity(pairs: list[tuple[int, list[int]]]) -> str:
    """`pairs` are a name's number in each round, and the others'."""
    own = [number for number, _ in pairs]
    others = [number for _, theirs in pairs for number in theirs]
    if all(theirs == pairs[0][1] for _, theirs in pairs):
        return ""
    far_below = min(own) >= 0 and max(*own, 1) * _FAR_BELOW <= median_low(others)
    if len(set(own)) == 1 and (far_below or len(own) > _ENOUGH_GAMES):
        return f"its number is always {own[0]}"
    for what, work_out in _WORKED_OUT.items():
        if work_out in (min, max) and len(own) <= _ENOUGH_GAMES:
            continue  # Two ties can be chance.
        if all(len(theirs) > 1 and number == work_out(theirs) for number, theirs in pairs):
            return f"its number is always {what}"
    counts = len(own) > _ENOUGH_GAMES and own[-1] - own[0] < len(own)
    if own == sorted(own) and (counts or len(own) > _ENOUGH_HOLES + 1):
        return "its numbers only go up"
    if min(own) >= _FAR_BELOW * max(*others, _FAR_BELOW):
        return "its numbers are far above the others"
    return "its numbers are far below the others" if far_below else ""
