import csv
import io
from dataclasses import replace
from datetime import date, datetime
from random import Random

import pytest
from openpyxl import load_workbook

from scorekeeper.engine import AWAY, NOBODY, Adjustment, Game, Seat, preset, score_game
from scorekeeper.exchange.export import write_csv, write_xlsx
from tests.engine.games import NAMES
from tests.exchange.files import FULL_GAME, games_of, read

RISKY = ["=1+1", "+Ann", "-Bo", "@Cy", "007", "3/4", "TRUE", "'=2", "=SUM(A1)", "#REF!", "_x0041_"]
ODD = [
    "Total",
    "Player",
    "1",
    "May 2",
    "x",
    "-",
    '"',
    'Al "Ace", Jr;',
    "Hole 3",
    "Game: 3",
    "小明 🃏",
]


def exported(write, *games):
    file = io.BytesIO()
    ids = (f"{number:08}-0000-0000-0000-000000000000" for number in range(len(games)))
    write(file, zip(ids, map(score_game, games), strict=True))
    return file.getvalue()


def game_of(names, holes=2, **fields):
    seats = tuple(Seat(number, name) for number, name in enumerate(names, 1))
    hands = {(hole, seat.number): hole * 30 - 32 for hole in range(1, holes + 1) for seat in seats}
    return replace(Game(preset("six"), seats, holes, hands), **fields)


def summary(game):
    card = score_game(game)
    scores = [[hole.points(seat.number) for hole in card.holes] for seat in game.seats]
    standings = [(each.seat.name, each.total, each.place, each.won) for each in card.standings]
    return game.played_on, game.rules, game.note, scores, standings


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_our_own_files_read_back_with_the_same_names_and_scores(write):
    totals = (Seat(1, "Ann", stated_total=0), Seat(2, "Bo", 5, stated_total=60))
    games = [
        FULL_GAME,
        game_of(RISKY, note="=HYPERLINK(1)"),
        game_of(ODD, 18),
        game_of(ODD, 18),
        game_of(["Ann"], 1, played_on=date(2026, 3, 4)),
        replace(game_of(["Ann", "Bo"], ended_early=True), holes=9),
        Game(preset("numbers"), totals, 9, final=True),
    ]
    reading = read(exported(write, *games))
    assert [summary(found.game) for found in reading.games] == [summary(game) for game in games]
    assert not any("add up" in warning for warning in reading.warnings)


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
@pytest.mark.parametrize("names", [["1", "2"], ["Total"], ["Player", "Score"], ["2026-03-14"]])
def test_one_game_reads_back_whatever_its_names(write, names):
    assert games_of(read(exported(write, game_of(names, 1)))) == [
        (None, {name: [-2] for name in names})
    ]


def test_a_game_in_progress_keeps_what_is_entered_and_gives_no_win():
    game = replace(game_of(["Ann", "Bo"]), holes=3, hands={(1, 1): 5, (1, 2): 6, (2, 2): 0})
    reading = read(exported(write_csv, game, replace(game, hands={})))
    assert games_of(reading) == [(None, {"Ann": [5, None, None], "Bo": [6, 0, None]})]
    assert not score_game(reading.games[0].game).winners


def test_a_row_adds_up_with_the_points_of_a_hole_that_is_not_whole():
    game = replace(game_of(["Ann", "Bo"]), hands={(1, 1): 4, (1, 2): 6, (2, 1): 1})
    ann, bo = csv.DictReader(io.StringIO(exported(write_csv, game).decode("utf-8-sig")))
    assert [ann[each] for each in ("1", "2", "Not counted", "Total")] == ["4", "1", "1", "4"]
    assert (bo["Not counted"], bo["Total"], bo["Holes not counted"]) == ("", "6", "#2")
    assert b"Not counted" not in exported(write_csv, game_of(["Ann"]))
    assert not any("left out" in each for each in read(exported(write_xlsx, game)).warnings)


def test_in_csv_no_name_is_a_formula_or_a_number():
    data = exported(write_csv, game_of([*RISKY[:9], "Zoë"]))
    assert data.startswith(b"\xef\xbb\xbfDate,Player,1,2,")
    _, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert [row[1] for row in rows] == [*(f"'{name}" for name in RISKY[:9]), "Zoë"]
    assert rows[0][2:4] == ["-2", "28"]
    assert b',"Al;=1+1",' in exported(write_csv, game_of(["Al;=1+1"]))


def test_in_xlsx_names_are_text_scores_are_numbers_and_dates_are_dates():
    game = game_of(RISKY[:-1], played_on=date(2026, 3, 14))
    _, *rows = load_workbook(io.BytesIO(exported(write_xlsx, game))).active.iter_rows()
    assert [(row[1].value, row[1].data_type) for row in rows] == [(n, "s") for n in RISKY[:-1]]
    assert [cell.value for cell in rows[0][:4]] == [datetime(2026, 3, 14), "=1+1", -2, 28]


@pytest.mark.parametrize("unfinished", [2, 3])
def test_a_game_that_ended_in_mid_hole_reads_back_with_the_same_totals(unfinished):
    game = game_of(["Ann", "Bo"], 3, rules=preset("six", "under-score"), outs={1: 1, 2: 1, 3: 1})
    hands = {place: score for place, score in game.hands.items() if place != (unfinished, 2)}
    game = replace(game, hands=hands, ended_early=True)
    [found] = read(exported(write_csv, game)).games
    assert summary(found.game)[-1] == summary(game)[-1]
    assert ((unfinished, 1) in found.game.hands) == (unfinished == 3)


def test_a_hole_that_lacks_only_who_went_out_does_not_come_back_counted():
    game = game_of(["Ann", "Bo"], rules=preset("six", "under-score"), outs={1: NOBODY})
    reading = read(exported(write_csv, game))
    assert summary(reading.games[0].game)[-1] == [("Ann", -2, 1, False), ("Bo", -2, 1, False)]
    assert "exported before hole 2 counted" in reading.warnings[-1]


def test_a_file_that_does_not_name_its_uncounted_holes_keeps_its_totals_or_says_so():
    rows = "Player,1,2,Not counted,Total,Status\nAnn,4,1,1,4,in progress\nBo,6,{},6,in progress"
    [found] = read(rows.format(",")).games
    assert [each.total for each in score_game(found.game).standings] == [4, 6]
    told = " ".join(read(rows.format("3,3")).warnings)
    assert "now counts as finished" in told
    assert "Ann has 5 and not 4 and Bo has 9 and not 6" in told


def random_game(random):
    """A game in any state. Scores are low, so that ties and holes of zeros are common."""
    rules = random.choice([preset("six"), preset("six", "under-score"), preset("skyjo")])
    rules = replace(rules, ends_at=random.choice([0, 0, 15]), zero_total=random.choice([0, 5]))
    holes, players = random.randint(1, 6), random.randint(1, 4)
    played, slips = random.choice([holes, random.randint(1, holes)]), random.choice([0, 0.1, 0.3])
    seats = [Seat(n, name, random.choice([0, 0, 3])) for n, name in enumerate(NAMES[:players], 1)]
    if players > 1 and random.random() < 0.3:
        seats[-1] = replace(
            seats[-1], **{random.choice(["first_hole", "last_hole"]): random.randint(1, holes)}
        )
    boxes = [(hole, s.number) for hole in range(1, played + 1) for s in seats if s.present(hole)]
    hands = {
        box: AWAY if box[1] > 1 and random.random() < 0.1 else random.choice([-2, 0, 0, 1, 5, 9])
        for box in boxes
        if box == (1, 1) or random.random() >= slips
    }
    return Game(
        rules,
        tuple(seats),
        holes,
        hands,
        outs={
            hole: random.randint(0, 1) for hole in range(1, played + 1) if random.random() >= slips
        },
        adjustments={
            (hole, seat.number): Adjustment(random.randint(-3, 3))
            for hole in range(1, played + 1)
            for seat in seats
            if random.random() < 0.4
        },
        playoffs={(1, seat.number): random.randint(0, 2) for seat in seats},
        ended_early=random.random() < 0.3,
        final=random.random() < 0.2,
        paper_holes=random.randint(0, holes),
        final_holes=frozenset(hole for hole in range(1, holes + 1) if random.random() < 0.1),
    )


@pytest.mark.parametrize(("write", "files"), [(write_csv, 8), (write_xlsx, 1)])
def test_any_game_comes_back_with_its_totals_and_with_its_places_or_a_warning(write, files):
    for seed in range(files):
        random = Random(seed)
        games = [random_game(random) for _ in range(60)]
        reading, row = read(exported(write, *games)), 2
        assert not reading.questions
        for game, found in zip(games, reading.games, strict=True):
            before, after = score_game(game), score_game(found.game)
            assert [s.total for s in after.standings] == [s.total for s in before.standings], game
            assert after.complete == before.complete, game
            moved = [s.place for s in after.standings] != [s.place for s in before.standings]
            told = any(f"row {row} comes back with other places" in w for w in reading.warnings)
            assert told == (moved and before.has_places), game
            row += len(game.seats)
