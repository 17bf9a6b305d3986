"""Runs the steps that turn tabs of cells into games. The package's docstring lists them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain, product
from operator import attrgetter

from scorekeeper.engine import Game, InputError, Rules, Seat
from scorekeeper.engine.errors import quoted
from scorekeeper.engine.limits import MAX_HOLES, MAX_PLAYERS, MAX_POINTS, MAX_TOTAL
from scorekeeper.exchange.export import FINISHED
from scorekeeper.exchange.limits import TooLargeError
from scorekeeper.exchange.naming_rules import find_named, is_golf, rules_by_name
from scorekeeper.exchange.reading import (
    CELL,
    COLUMN,
    NUMBERS,
    SHORT,
    SKIP,
    TOTALS,
    FoundGame,
    LayoutError,
    Reading,
    fitted_note,
)
from scorekeeper.exchange.spreadsheet import checks, own_export
from scorekeeper.exchange.spreadsheet.answers import (
    Asker,
    correct_cells,
    layout_answers,
    recall_choices,
)
from scorekeeper.exchange.spreadsheet.captions import is_details_row, is_title, unreadable_date
from scorekeeper.exchange.spreadsheet.cells import Tab
from scorekeeper.exchange.spreadsheet.clues import name_in
from scorekeeper.exchange.spreadsheet.dating import ask_for_date, dates_of
from scorekeeper.exchange.spreadsheet.draft_reader import DraftReader
from scorekeeper.exchange.spreadsheet.drafts import Draft, PlayerScores
from scorekeeper.exchange.spreadsheet.extras import count_extras
from scorekeeper.exchange.spreadsheet.guess import guess_layouts
from scorekeeper.exchange.spreadsheet.layout import ColumnRole, Layout, Outline
from scorekeeper.exchange.spreadsheet.parting import GameFinder
from scorekeeper.exchange.spreadsheet.results import spread_results
from scorekeeper.exchange.spreadsheet.rows import UUID
from scorekeeper.exchange.spreadsheet.running import undo_running_totals
from scorekeeper.exchange.spreadsheet.tables import FoundTable, find_tables
from scorekeeper.exchange.spreadsheet.totals import settle_totals
from scorekeeper.wording.basics import capital, counted, listed

# Finds the rules that a text names.
_RulesNamed = Callable[[str], Rules | None]

_MOST_OUTLINES = 30
_FINISHED_OR_NOT = {"finished": "Yes, count the win", "unfinished": "No, it ended early"}
_HOW_TO_LAY_OUT = (
    "A table needs the players’ names above or beside their scores, "
    "such as a row “Hole, Ann, Bo” and under it “1, 12, 7”."
)
_TAB_FOR_EACH = "If each tab is one player’s, copy all the rows onto one, with a column “Player”."


def read_tabs(tabs: Sequence[Tab], reading: Reading) -> None:
    """Puts the file's games, questions and warnings on `reading`.

    If the file has tables but cannot be read, it raises `LayoutError`, so that a person can see
    the layouts and correct them.
    """
    reading.is_spreadsheet = True
    for tab in tabs:
        spread_results(tab)
    correct_cells(tabs, reading.answers)
    tables = [table for tab in tabs for table in find_tables(tab)]
    asker = Asker(reading, tables)
    try:
        _make_games(_drafts(tabs, tables, asker), asker)
    except InputError as error:
        if isinstance(error, TooLargeError) or not reading.outlines:
            raise
        reading.games.clear()
        reading.questions |= {each.key: each for each in asker.if_no_games[:1]}
        raise LayoutError(str(error), reading) from None


def _drafts(tabs: Sequence[Tab], tables: list[FoundTable], asker: Asker) -> list[Draft]:
    """Reads every table into drafts, and keeps its outline for the preview."""
    reading = asker.reading
    chosen = layout_answers(tabs, tables, reading.answers)
    recall_choices(chosen, reading)
    reader = DraftReader(asker)
    outlines: dict[object, Outline] = {}
    layouts = guess_layouts(asker, chosen)
    asker.compare_spellings(name for layout in layouts for name in _names_in(layout))
    for layout in layouts:
        table, games = layout.table, []
        _warn_of_rows_above(table, asker)
        if layout.fault:
            reading.warn(f"The table at {table.top_spot().row_name} was left out: {layout.fault}.")
        else:
            games = GameFinder(layout, asker).games()
            reader.read(layout, games)
        if table.heading_key in outlines:
            outlines[table.heading_key].tables += 1
        elif len(outlines) < _MOST_OUTLINES:
            outline = Outline(layout, {entry.row.number for game in games for entry in game})
            outlines[table.heading_key] = outline
            reading.outlines.append(outline)
    return [draft for draft in reader.drafts if _keep_those_who_played(draft, reading)]


def _names_in(layout: Layout) -> Iterator[str]:
    """Yields the names in a table. Those in our own export are known to be different players."""
    table, every = layout.table, layout.columns.every
    if not layout.fault and not every(ColumnRole.STATUS):
        yield from (name_in(table.head(column)) for column in every(ColumnRole.PLAYER))
        yield from (row.at(column).text for column in every(ColumnRole.NAME) for row in table.rows)


def _make_games(played: list[Draft], asker: Asker) -> None:
    """Checks and dates the drafts. If that leaves no question open, adds them as games."""
    reading = asker.reading
    rules_named = cache(partial(find_named, named=rules_by_name(reading.known_rules)))
    drafts = _join_halves(_only_golf(played, rules_named, reading))
    for draft in drafts:
        draft.count_holes_from_one()
    # A score that is still to be answered would raise doubts that its answer settles.
    if not any(key.startswith((CELL, COLUMN)) for key in reading.questions):
        undo_running_totals(drafts, reading)
        checks.read_zero_totals(drafts, reading)
        checks.ask_about_odd_names(drafts, reading)
        for draft in drafts:
            checks.read_blanks(draft, reading)
    drafts = [draft for draft in drafts if draft.players]
    longest = max((draft.last_hole for draft in drafts), default=0)
    for draft, day in zip(drafts, dates_of(drafts, asker), strict=True):
        draft.day = day
        count_extras(draft, reading)
        _settle_length(draft, longest, reading)
    if reading.questions:
        return
    _add_games(_without_summaries(drafts, reading), rules_named, reading)
    if reading.questions:
        reading.games.clear()
    elif not reading.games:
        skipped = SKIP in reading.answers.values()
        advice = reading.warnings[:3] or ["All were left out." if skipped else _HOW_TO_LAY_OUT]
        if len(asker.if_no_games) > 1 and reading.outlines[0].tab:
            advice.append(_TAB_FOR_EACH)
        raise InputError(" ".join(["No games were found in the file.", *advice]))
    undated = sum(found.game.played_on is None for found in reading.games)
    if 0 < undated < len(reading.games):
        reading.warn(f"The file gives no date for {counted(undated, 'game')}.", always=True)


def _settle_length(draft: Draft, longest: int, reading: Reading) -> None:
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


def _add_games(drafts: Iterable[Draft], rules_named: _RulesNamed, reading: Reading) -> None:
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


def _warn_of_rows_above(table: FoundTable, asker: Asker) -> None:
    """Warns of scores above the table's heading, and asks about an unreadable date there."""
    for row in table.above:
        if len(row.numeric_cells) > 1 and not is_details_row(row):
            asker.leave_out_row(table.spot(row), "it is above the table’s heading")
    if not table.caption.date and (spot := unreadable_date(table.tab, table.above)):
        ask_for_date(spot, asker)


def _only_golf(drafts: list[Draft], rules_named: _RulesNamed, reading: Reading) -> list[Draft]:
    """Drops games such as Hearts, if the Game column says "Golf" for some and not for others."""
    titles = {draft.detail(ColumnRole.GAME).text for draft in drafts} - {""}
    unknown = {title for title in titles if not (is_golf(title) or rules_named(title))}
    others = {title for title in unknown if not re.search(r"(?i)golf|\d", title)}
    if not (others and any(map(is_golf, titles))):
        return drafts
    kept = [draft for draft in drafts if draft.detail(ColumnRole.GAME).text not in others]
    what = f"Games other than Golf, such as {quoted(min(others))},"
    reading.warn(f"{what} were left out: {len(drafts) - len(kept)} in all.", always=True)
    return kept


def _keep_those_who_played(draft: Draft, reading: Reading) -> bool:
    """Drops the players who have no score, and returns whether there is still a game."""
    if draft.is_unfinished:
        if not draft.last_hole:
            reading.warn(f"{draft.in_words} was left out: it has no scores.")
        return draft.last_hole > 0
    # On a blank scorecard, the formulas give totals of 0.
    no_total = (None, 0) if draft.holes_on_sheet and draft.status != FINISHED else (None,)
    for key, player in list(draft.players.items()):
        if player.scores or player.stated_total not in no_total:
            continue
        del draft.players[key]
        for written in (*player.sums, *chain(*player.extras.values())):
            if written.value:
                row = capital(written.spot.quoted_row)
                reading.warn(f"{row}, was left out: it has no hole’s score and no total.")
    return bool(draft.players)


def _join_halves(drafts: Sequence[Draft]) -> list[Draft]:
    """Sorts the drafts into reading order, and joins each back nine to its front nine."""
    games: list[Draft] = []
    order = attrgetter("start.tab.order", "start.row.number", "start.tab.left", "start.column")
    for draft in sorted(drafts, key=order):
        if front := _front_nine(draft, games):
            for key, back in draft.players.items():
                player = front.players[key]
                player.scores |= back.scores
                player.sums += back.sums
                player.marks += back.marks
                player.extras |= back.extras
            front.holes_on_sheet = draft.holes_on_sheet
            front.row_digests += draft.row_digests
            front.left_out += draft.left_out
        else:
            games.append(draft)
    return games


def _front_nine(draft: Draft, earlier: list[Draft]) -> Draft | None:
    """Finds the nearest game that this one goes on from, as a back nine does from a front nine."""
    firsts = (min(player.scores) for player in draft.players.values() if player.scores)
    first = min(firsts, default=0)
    for game in reversed(earlier[-12:] if first > 1 else []):
        runs_on = game.last_hole == first - 1 and game.players.keys() == draft.players.keys()
        labels = zip(_labels(game), _labels(draft), strict=True)
        if runs_on and all(front == back or not (front and back) for front, back in labels):
            return game
    return None


def _labels(draft: Draft) -> tuple[object, object]:
    """Returns the game's date and number as they are written. Either may be empty."""
    spot = draft.date or draft.caption.date
    date = spot and (spot.cell.date.readings if spot.cell.date else spot.cell.text)
    return date, draft.detail(ColumnRole.GAME).text or draft.caption.game


def _without_summaries(drafts: Sequence[Draft], reading: Reading) -> Iterable[Draft]:
    """Drops each game of totals that the file also has hole by hole, but keeps its date."""
    with_holes: dict[object, list[Draft]] = defaultdict(list)
    for draft in drafts:
        if draft.last_hole and not draft.status:
            with_holes[_totals(draft)].append(draft)
    kept, dropped = [], []
    for draft in drafts:
        alike = [] if draft.last_hole else with_holes[_totals(draft)]
        same_day = (each for each in alike[:50] if not draft.day or each.day in (draft.day, None))
        if full := next(same_day, None):
            alike.remove(full)
            full.day = full.day or draft.day
            dropped.append(draft)
        else:
            kept.append(draft)
    if dropped:
        what = f"The totals of {counted(len(dropped), 'game')}, from {dropped[0].start.row_name},"
        reading.warn(f"{what} were left out: the file also has their holes.", always=True)
    return kept


def _totals(draft: Draft) -> frozenset[tuple[str, int | None]]:
    return frozenset(
        (key, player.stated_total if player.sums else player.total)
        for key, player in draft.players.items()
    )


def _game(draft: Draft, rules_named: _RulesNamed, reading: Reading) -> Game:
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


def _rules(draft: Draft, rules_named: _RulesNamed, reading: Reading) -> Rules:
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
