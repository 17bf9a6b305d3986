"""Works out the shapes of the charts, for pages and for print.

The template `history/charts.html` draws them.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import cycle
from typing import NamedTuple, Protocol

from scorekeeper.engine import Game, Scorecard
from scorekeeper.engine.stats.trends import Band, OverTime, Span, Trend, behind_leader, round_step
from scorekeeper.wording.basics import number
from scorekeeper.wording.history import decimal, point_label, trend_caption
from scorekeeper.wording.names import told_apart

# Lengths are in a phone's pixels.
WIDTH, HEIGHT, TYPE_SIZE = 300, 170, 14
_TOP, _BOTTOM, _RIGHT = 10, 22, 10
_LETTER = 0.62 * TYPE_SIZE

_RACE_WIDTH, _POINTER, _KEY_ROW, _KEY_LETTERS = 200, 18, 18, 8

# The players' colours on paper, which are the deep shades of players.css.
INKS = (
    "#1a5fb0", "#a84707", "#7a3fb3", "#086e6e", "#b0256b",
    "#626500", "#2b3a7a", "#7a4f31", "#1a7126", "#525e69",
    "#660033", "#333300", "#770077", "#990022", "#440088", "#005533", "#774477",
    "#443344", "#662200", "#002299", "#4433aa", "#554400", "#004455", "#773344",
)  # fmt: skip
# Each player owns one of the first ten, which are the easiest to tell apart. The rest are for
# tables of more than ten.
_OWN_INKS = 10
_GREEN = "#14532d"
# Each line of a race has its own dashes and weight, so that it can be told apart without colour.
# A race has no more lines than this, as more would be a tangle.
_PENS = (
    ("none", 3.4), ("8 5", 2.2), ("0.1 4.5", 2.6), ("none", 1.2),
    ("10 4 0.1 4", 1.8), ("3 4", 1.5), ("16 5", 1.4), ("7 4 0.1 4 0.1 4", 1.6),
)  # fmt: skip

_Scale = Callable[[float], float]


class SeatedGame(Protocol):
    """A game, and the id of the player in each of its seats."""

    @property
    def game(self) -> Game: ...

    def player_id(self, seat: int) -> int: ...


def colour(player_id: int, table: SeatedGame | None = None) -> str:
    """Gives the CSS class of a player's own colour, or of the one that they have at a table."""
    return _css_class(_shade(player_id, table))


def ink(player_id: int, table: SeatedGame | None = None) -> str:
    """Gives the same colour for paper and for shared pictures."""
    return INKS[_shade(player_id, table)]


def _css_class(shade: int) -> str:
    return f"colour-{shade + 1}"


def _shade(player_id: int, table: SeatedGame | None = None) -> int:
    """Gives an index into `INKS`."""
    if table:
        return _shades_at_table(table.game, table.player_id)[player_id]
    return (player_id - 1) % _OWN_INKS


def _shades_at_table(game: Game, player_id: Callable[[int], int]) -> dict[int, int]:
    """Those who joined on a later hole choose later, so that no colour changes during the game."""
    return _different_shades(
        [player_id(n) for n in sorted(s.number for s in game.seats if s.first_hole == hole)]
        for hole in sorted({seat.first_hole for seat in game.seats})
    )


def _different_shades(arrivals: Iterable[Sequence[int]]) -> dict[int, int]:
    """Gives every player a different shade, by their id. Each list of ids chooses in its turn.

    Players keep their own shade where it is free, and the others take the first that is left.
    """
    holders: dict[int, int] = {}
    for players in arrivals:
        for player in players:
            holders.setdefault(_shade(player), player)
        for player in players:
            if player not in holders.values():
                holders[min(set(range(len(INKS))) - holders.keys())] = player
    return {player: shade for shade, player in holders.items()}


class Label(NamedTuple):
    text: str
    x: float
    y: float
    anchor: str = "middle"


class ChartLine(NamedTuple):
    """`pointer` is a path from the line's end to its name in the key."""

    path: str
    dots: Sequence[tuple[float, float]]
    pointer: str = ""
    colour: str = ""
    ink: str = _GREEN
    dashes: str = "none"
    weight: float = 2


class Chart(NamedTuple):
    """`guides` and `bars` are SVG paths."""

    caption: str
    width: int
    height: int
    labels: list[Label]
    guides: str
    lines: Sequence[ChartLine] = ()
    bars: str = ""
    bars_ink: str = _GREEN


class _Frame(NamedTuple):
    left: float
    right: float
    y: _Scale
    labels: list[Label]
    guides: str


def _scale(low: float, high: float, start: float, end: float) -> _Scale:
    return lambda value: round(start + (end - start) * (value - low) / ((high - low) or 1), 1)


def _frame(
    values: Sequence[float], width: int, height: int = HEIGHT, *, downward: bool = False
) -> _Frame:
    """Makes a vertical axis that is marked in round figures and covers all of `values`."""
    step = round_step(max(values) - min(values), 4)
    low = math.floor(min(values) / step) * step
    high = max(math.ceil(max(values) / step) * step, low + step)
    ends = (_TOP, height - _BOTTOM) if downward else (height - _BOTTOM, _TOP)
    y, levels = _scale(low, high, *ends), range(low, high + 1, step)
    left = round(max(len(number(level)) for level in levels) * _LETTER + 8)
    right = width - _RIGHT
    labels = [Label(number(level), left - 6, y(level) + 4, "end") for level in levels]
    return _Frame(left, right, y, labels, "".join(f"M{left} {y(n)}H{right}" for n in levels))


def _path(points: Sequence[tuple[float, float]]) -> str:
    return "M" + "L".join(f"{x} {y}" for x, y in points)


def _below(text: str, x: float, anchor: str = "middle") -> Label:
    return Label(text, x, HEIGHT - 4, anchor)


def trend_chart(trend: Trend, width: int = WIDTH, ink: str = _GREEN) -> Chart | None:
    """Draws a player's average over time, once there are two points to join."""
    points = trend.points
    if len(points) < 2:
        return None
    frame = _frame([each.average for each in points], width)
    x = _scale(points[0].step, points[-1].step, frame.left + 5, frame.right - 5)
    dots = [(x(each.step), frame.y(each.average)) for each in points]
    first, last = (point_label(each, trend.span) for each in (points[0], points[-1]))
    if trend.span is Span.GAME and first == last:
        first, last = "Earlier", "Latest"
    labels = [*frame.labels, _below(first, frame.left, "start"), _below(last, frame.right, "end")]
    caption = (
        f"{trend_caption(trend.span)}: "
        f"from {decimal(points[0].average)} to {decimal(points[-1].average)}"
    )
    return Chart(
        caption, width, HEIGHT, labels, frame.guides, [ChartLine(_path(dots), dots, ink=ink)]
    )


def scores_chart(bands: Sequence[Band], width: int = WIDTH, ink: str = _GREEN) -> Chart | None:
    """Draws a bar for each band of scores. A wide band is labelled with its lowest score."""
    if len(bands) < 2:
        return None
    frame = _frame([0, *(band.holes for band in bands)], width)
    x = _scale(0, len(bands), frame.left, frame.right)
    bars = "".join(
        f"M{x(n + 0.08)} {frame.y(0)}V{min(frame.y(band.holes), frame.y(0) - 1)}"
        f"H{x(n + 0.92)}V{frame.y(0)}Z"
        for n, band in enumerate(bands)
        if band.holes
    )
    size = min(band.high - band.low for band in bands) + 1
    starts = [bands[0].high + 1 - size, *(band.low for band in bands[1:])]
    texts = [number(start) for start in starts]
    texts[-1] += "+" if bands[-1].high >= starts[-1] + size else ""
    room = max(map(len, texts)) * _LETTER + 4
    every = round_step(room * len(bands) / (frame.right - frame.left), 1)
    labels = [
        _below(texts[n], x(n + 0.5 if size == 1 else n))
        for n, start in enumerate(starts)
        if start // size % every == 0
    ]
    caption = "How often each score came up on a hole"
    return Chart(
        caption, width, HEIGHT, frame.labels + labels, frame.guides, bars=bars, bars_ink=ink
    )


class KeyEntry(NamedTuple):
    name: str
    figure: str
    colour: str


class _Series(NamedTuple):
    """One player's line. Any `figure` stands beside their name in the key."""

    name: str
    figure: str
    shade: int
    points: list[tuple[float, float]]


def _lines_and_key(
    series: Sequence[_Series], width: int, height: int
) -> tuple[list[ChartLine], list[KeyEntry | None]]:
    """Gives each line its pen, and a row in the key. A line that runs to the end points to it."""
    names = told_apart([each.name for each in series], _KEY_LETTERS)
    key: list[KeyEntry | None] = [None] * max(len(series), height // _KEY_ROW)
    right = max(each.points[-1][0] for each in series)
    lines, row, pitch = [], -1, height / len(key)
    top_down = sorted(zip(series, names, cycle(_PENS)), key=lambda it: it[0].points[-1][1])
    for rank, ((_, figure, shade, points), name, pen) in enumerate(top_down):
        end_x, end_y = points[-1]
        # A name takes the row nearest to its line's end that leaves room for those after it.
        row = min(max(row + 1, int(end_y / pitch)), len(key) - len(series) + rank)
        to_key = [points[-1], (end_x + 4, end_y), (width - 3, round(pitch * (row + 0.5)))]
        pointer, css = _path(to_key) if end_x == right else "", _css_class(shade)
        key[row] = KeyEntry(name, figure, css)
        lines.append(ChartLine(_path(points), points[-1:], pointer, css, INKS[shade], *pen))
    return lines, key


class KeyedChart(NamedTuple):
    """A chart with a key of names, laid out as a `Race` is."""

    chart: Chart
    key: Sequence[KeyEntry | None]


def over_time_chart(found: OverTime, names: Mapping[int, str]) -> KeyedChart | None:
    """Draws everyone's average over time. Of a crowd, it draws those who come first in `names`."""
    players = [each for each in names if len(found.averages.get(each, ())) > 1]
    if not players:
        return None
    shown = {each: found.averages[each] for each in players[: len(INKS)]}
    values = [average for own in shown.values() for average in own.values()]
    height = max(HEIGHT, len(shown) * _KEY_ROW)
    frame = _frame(values, _RACE_WIDTH + _RIGHT - _POINTER, height)
    x = _scale(0, len(found.stretches) - 1, frame.left, frame.right)
    shades = _different_shades([list(shown)])
    series = [
        _Series(names[each], "", shades[each], [(x(n), frame.y(own[n])) for n in own])
        for each, own in shown.items()
    ]
    lines, key = _lines_and_key(series, _RACE_WIDTH, height)
    ends = found.stretches[0][0], found.stretches[-1][-1]
    in_months = found.by_month or ends[0].year != ends[1].year
    first, last = (f"{day:%b} {day.year}" if in_months else f"{day.day} {day:%b}" for day in ends)
    labels = [
        *frame.labels,
        Label(first, 0, height - 4, "start"),
        Label(last, frame.right, height - 4, "end"),
    ]
    caption = "Average per hole over time"
    if len(shown) < len(players):
        caption += f", for the first {len(shown)}"
    return KeyedChart(Chart(caption, _RACE_WIDTH, height, labels, frame.guides, lines), key)


class Race(NamedTuple):
    """The race chart, with its key of names.

    `gaps` says how far behind the leader every player was, by seat and then by hole.
    The rows of `key` share the chart's height evenly, and an empty row is None.
    """

    chart: Chart
    gaps: Mapping[int, Mapping[int, int]]
    key: Sequence[KeyEntry | None]


def has_race(card: Scorecard) -> bool:
    return card.holes_counted > 1 and (card.game.solo or len(card.contenders) > 1)


def race(
    card: Scorecard,
    player_id: Callable[[int], int] = int,
    width: int = _RACE_WIDTH,
    height: int = HEIGHT,
) -> Race | None:
    """Draws how far each player was behind the leader, since totals lie too close to tell apart.

    For someone who plays alone, it draws their total. `player_id` gives the id of the player in
    a seat, which picks the line's colour.
    """
    if not has_race(card):
        return None
    shown, gaps, solo = card.contenders[: len(_PENS)], behind_leader(card), card.game.solo
    if solo:
        seat = shown[0].seat
        gaps = {seat.number: {0: -seat.head_start, **dict(card.running_totals(seat.number))}}
    runs = [gaps[standing.seat.number] for standing in shown]
    values = [0, *(gap for run in runs for gap in run.values())]
    frame = _frame(values, width + _RIGHT - _POINTER, height, downward=not solo)
    holes = max(runs[0])
    x = _scale(0, holes, frame.left, frame.right)
    every = round_step(holes, int(frame.right - frame.left) // (12 if holes < 10 else 24))
    ticks = [Label(str(n), x(n), height - 4) for n in range(every, holes + 1, every)]
    shades = _shades_at_table(card.game, player_id)
    series = [
        _Series(
            standing.seat.name,
            number(standing.total),
            shades[player_id(standing.seat.number)],
            [(x(hole), frame.y(gap)) for hole, gap in run.items()],
        )
        for standing, run in zip(shown, runs, strict=True)
    ]
    lines, key = _lines_and_key(series, width, height)
    caption = f"{'Total' if solo else 'Points behind the leader'} after each hole"
    if len(shown) < len(card.standings):
        caption += f", for the best {len(shown)}"
    chart = Chart(caption, width, height, frame.labels + ticks, frame.guides, lines)
    return Race(chart, gaps, key)
