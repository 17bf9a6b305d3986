"""Reads the Golf plays in an export from the BG Stats app."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from scorekeeper.engine import Game, InputError, Rules, Seat, score_game
from scorekeeper.engine.errors import quoted
from scorekeeper.engine.limits import MAX_HAND_TEXT, MAX_HOLES, MAX_PLAYERS, MAX_POINTS, MAX_TOTAL
from scorekeeper.engine.names import clean_name, name_key
from scorekeeper.engine.notation import plain_text
from scorekeeper.exchange.json_file import checked, parse_json
from scorekeeper.exchange.naming_rules import find_named, is_golf, rules_by_name
from scorekeeper.exchange.numbers import likely_number, read_number, whole
from scorekeeper.exchange.reading import (
    GAME,
    NUMBERS,
    PLAY,
    SKIP,
    FoundGame,
    Question,
    Reading,
    fitted_note,
)
from scorekeeper.exchange.spreadsheet.dates import find_date
from scorekeeper.exchange.spreadsheet.words import plain
from scorekeeper.wording.basics import counted, listed, long_date, number

_MAX_CHOICES, _MAX_SHEET = 30, 200_000
_TERM = r"[0-9]{1,4}(?:\.[0-9]{0,2})?"
_KEYED_SUM = re.compile(rf"[-+]?{_TERM}(?:(?:[-+]{{1,2}}{_TERM})+[-+]?|\+)")


class _Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class _Named(_Model):
    id: int
    name: str | None = None


class _Score(_Model):
    player_ref_id: int | None = None
    score: str | None = None
    seat_order: int | None = None
    winner: bool | None = None
    meta_data: Any = None


class _Play(_Model):
    uuid: str | None = None
    play_date: str | None = None
    ignored: bool | None = None
    player_scores: list[_Score] | None = Field(None, fail_fast=True)
    scoresheet: Any = None
    board: str | None = None
    comments: str | None = None


class _Export(_Model):
    players: list[_Named] = Field(fail_fast=True)
    games: list[_Named] = Field(fail_fast=True)
    plays: list[dict[str, Any]] = Field(fail_fast=True)


class _LeftOutError(Exception):
    """A play cannot be imported. The message says why."""


def read_plays(data: dict[str, Any], reading: Reading) -> None:
    export = checked(_Export, data, "The BG Stats file")
    titles = {str(game.id): game.name or "" for game in export.games}
    played = [
        titles.get(str(play.get("gameRefId")).removesuffix(".0"), "") for play in export.plays
    ]
    if not played:
        raise InputError("This BG Stats file has no plays in it.")
    wanted = _wanted_titles(Counter(played), reading)
    reader = _Reader(reading, {player.id: player.name or "" for player in export.players})
    for at, (title, play) in enumerate(zip(played, export.plays, strict=True), 1):
        if title in wanted:
            reader.read(at, title, checked(_Play, play, f"Play {at} of the BG Stats file"))
    if not reading.games and not reading.questions:
        raise InputError(" ".join(["No games were found in the file.", *reading.warnings[:3]]))


def _wanted_titles(plays: Counter[str], reading: Reading) -> set[str]:
    wanted = {title for title in plays if is_golf(title)}
    if GAME in reading.answers:
        chosen = reading.answers[GAME]
        wanted = {title for title in plays if name_key(title) == name_key(chosen)}
        if not wanted:
            raise InputError(f"The BG Stats file has no plays of {quoted(chosen)}.")
    elif not wanted:
        likely = sorted(plays, key=lambda title: ("golf" not in plain(title), -plays[title]))
        choices = {title: counted(plays[title], "play") for title in likely[:_MAX_CHOICES] if title}
        if not choices:
            raise InputError("The plays in this BG Stats file are of no game that it names.")
        text = "No game in the BG Stats file is called Golf. Which one is it?"
        reading.ask(Question(GAME, text, {t: f"{t} ({n})" for t, n in choices.items()}))
    if others := Counter({title: plays[title] for title in plays if title not in wanted}):
        named = [quoted(title) for title, _ in others.most_common(3)]
        total, of = others.total(), "another game" if len(others) == 1 else "other games"
        reading.warn(
            f"{counted(total, 'play')} of {of} {'was' if total == 1 else 'were'} left out: "
            f"{listed(named + [f'{len(others) - 3} more'] * (len(others) > 3))}."
        )
    return wanted


class _Reader:
    def __init__(self, reading: Reading, names: dict[int, str]) -> None:
        self.reading, self.names = reading, names
        self.rules = rules_by_name(reading.known_rules)
        self.seen: set[str] = set()

    def read(self, at: int, title: str, play: _Play) -> None:
        written = find_date((play.play_date or "")[:40])
        days = set(written.dates(0).values()) if written else set()
        day = days.pop() if len(days) == 1 else None
        what = f"Play {at}, on {long_date(day)}," if day else f"Play {at}"
        if play.play_date and not day:
            self.reading.warn(
                f"{what} has no date: {quoted(play.play_date)} cannot be read for sure."
            )
        try:
            game = self._game(at, what, play, self._rules(title, play), day)
        except _LeftOutError as why:
            self.reading.warn(f"{what} was left out: {why}.")
            return
        key = self.reading.key_of(game)
        if play.uuid:
            self.seen.add(play.uuid.lower())
            digest = hashlib.sha256(play.uuid.lower().encode(errors="replace"))
            key = f"bgstats-{digest.hexdigest()[:24]}"
        self.reading.add(FoundGame(game, key))

    def _rules(self, title: str, play: _Play) -> Rules:
        named = (find_named(text[:200], self.rules) for text in (play.board or "", title))
        return self.reading.rules or next(filter(None, named), NUMBERS)

    def _game(self, at: int, what: str, play: _Play, rules: Rules, day: date | None) -> Game:
        scores = play.player_scores or []
        if play.ignored:
            raise _LeftOutError("BG Stats has it marked to be ignored")
        if play.uuid and play.uuid.lower() in self.seen:
            raise _LeftOutError("it is in the file twice")
        if len(scores) > MAX_PLAYERS:
            raise _LeftOutError(f"a game can have at most {MAX_PLAYERS} players")
        if all(each.seat_order for each in scores):
            scores.sort(key=lambda each: each.seat_order or 0)
        sheet = _sheet(play)
        seats: list[Seat] = []
        lines = []
        for turn, (each, name) in enumerate(zip(scores, self._names(scores), strict=True), 1):
            line = _line(sheet, each)
            total = self._total(f"{PLAY}{at}.{turn}", what, name, each.score)
            if total is None and line and abs(sum(line)) <= MAX_TOTAL:
                total = sum(line)
            if total is not None:
                seats.append(Seat(len(seats) + 1, name, stated_total=total))
                lines.append(line)
        if not seats:
            raise _LeftOutError("it has no scores")
        game = Game(rules, tuple(seats), rules.holes, final=True, played_on=day)
        self._warn_of_gaps(what, scores, game)
        return self._with_holes(what, replace(game, note=fitted_note(play.comments or "")), lines)

    def _warn_of_gaps(self, what: str, scores: list[_Score], game: Game) -> None:
        scored = {seat.name for seat in game.seats}
        if missing := [name for name in self._names(scores) if name not in scored]:
            self.reading.warn(f"{what} has no score for {listed(missing)}, who was left out of it.")
            return
        for each, standing in zip(scores, score_game(game).standings, strict=True):
            if each.winner and standing.place != 1:
                self.reading.warn(
                    f"{what} has {standing.seat.name} as a winner, but here the lowest total wins."
                )

    def _names(self, scores: list[_Score]) -> Iterator[str]:
        """Gives each seat's name. The app's anonymous player may sit twice, and is numbered."""
        times: Counter[str] = Counter()
        for each in scores:
            written = self.names.get(-1 if each.player_ref_id is None else each.player_ref_id, "")
            try:
                name = clean_name(written)
            except InputError as error:
                raise _LeftOutError(
                    f"one of its players has no usable name. {error}"[:-1]
                ) from None
            unique = name
            while name_key(unique) in times:
                times[name_key(name)] += 1
                unique = f"{name[:36].rstrip()} {times[name_key(name)]}"
            times[name_key(unique)] = 1
            yield unique

    def _total(self, key: str, what: str, name: str, score: str | None) -> int | None:
        text = self.reading.answers.get(key, score or "").strip()
        if text.lower() == SKIP:
            raise _LeftOutError("you chose so")
        total = _points(text)
        if not text or (total is not None and abs(total) <= MAX_TOTAL):
            return total
        question = (
            f"{what} has {quoted(text)} as {name}’s score, which is not a whole number up to "
            f"{MAX_TOTAL}. What is the score?"
        )
        self.reading.ask(Question(key, question, likely=likely_number(text), if_empty="no score"))
        return 0

    def _with_holes(self, what: str, game: Game, lines: list[list[int]]) -> Game:
        """Adds the score sheet's rows as holes, if they are complete and give the same totals."""
        if not any(lines):
            return game
        wrong = [
            f"{seat.name}’s rows add up to {number(sum(line))}"
            for seat, line in zip(game.seats, lines, strict=True)
            if seat.stated_total != sum(line)
        ]
        if wrong or len(set(map(len, lines))) > 1:
            why = wrong[0] if wrong and all(lines) else "it has gaps"
            self.reading.warn(f"{what} keeps its totals, but not its score sheet: {why}.")
            return game
        hands = {
            self.reading.box(hole, seat): score
            for seat, line in enumerate(lines, 1)
            for hole, score in enumerate(line, 1)
        }
        seats = tuple(replace(seat, stated_total=None) for seat in game.seats)
        return replace(game, seats=seats, holes=len(lines[0]), hands=hands)


def _points(typed: str) -> int | None:
    """Adds up a score as the app's keypad stores it, such as `4+7+`, `6.` or `11--2`."""
    text = "".join(plain_text(typed[:MAX_HAND_TEXT]).split())
    if len(typed) > MAX_HAND_TEXT or not _KEYED_SUM.fullmatch(text):
        return whole(read_number(typed, any_sum=True))
    terms = re.findall(r"([-+]*)([0-9.]+)", text)
    return whole(sum((Decimal(n) * (-1) ** signs.count("-") for signs, n in terms), Decimal()))


def _embedded(value: object) -> dict[str, Any]:
    """Gives an object that the app may have stored as a string of JSON, or else an empty one."""
    try:
        value = (
            parse_json(value) if isinstance(value, str) and 0 < len(value) < _MAX_SHEET else value
        )
    except InputError:
        return {}
    return value if isinstance(value, dict) else {}


def _listed(holder: object, key: str) -> list[Any]:
    items = holder.get(key) if isinstance(holder, dict) else None
    return items if isinstance(items, list) else []


def _sheet(play: _Play) -> list[list[dict[str, Any]]]:
    """Gives the score sheet's rows for each hole.

    If the sheet has several rounds, each round is a hole. Otherwise each row is.
    """

    def rows(part: object) -> list[dict[str, Any]]:
        every = [row.get("scores") for row in _listed(part, "rows") if isinstance(row, dict)]
        filled = (each for each in every if isinstance(each, dict))
        return [each for each in filled if any(value not in (None, "") for value in each.values())]

    sheet = _embedded(play.scoresheet)
    rounds = [each for part in _listed(sheet, "rounds") if (each := rows(part))]
    if len(rounds) < 2:
        parts = _listed(sheet, "rounds") or _listed(sheet, "groups")
        rounds = [[row] for part in parts for row in rows(part)]
    return rounds if 1 < len(rounds) <= MAX_HOLES else []


def _line(sheet: list[list[dict[str, Any]]], score: _Score) -> list[int]:
    """Gives one player's score on each hole, or an empty list if any is missing."""
    key = str(_embedded(score.meta_data).get("scoreUuid")) if sheet else ""
    line = []
    for rows in sheet:
        texts = [str(row[key]) for row in rows if row.get(key) not in (None, "")]
        numbers = [_points(text) for text in texts]
        if not numbers or None in numbers or abs(points := sum(filter(None, numbers))) > MAX_POINTS:
            return []
        line.append(points)
    return line
