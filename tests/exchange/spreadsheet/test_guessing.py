"""The guess at a layout is right, or says that it is in doubt."""

import random

import pytest

from scorekeeper.exchange.reading import LayoutError
from tests.exchange.files import as_csv, asked, games_of, read, tables_of
from tests.exchange.layouts import random_games

CARD = {"Ann": [11, 0, 6], "Bo": [3, 17, -2]}
UNKNOWN = ["Frob", "Zork level", "blip_id", "Quux", "Wibble #", "Nomp"]


@pytest.mark.parametrize(
    "head", ["Score {}", "Hole {} score", "Points: Hole {}", "pts_{}", "Frob {}", "{}. Go"]
)
@pytest.mark.parametrize("total", [True, False])
def test_headings_that_count_up_beside_names_are_holes(head, total):
    heading = ["Name", *(head.format(hole) for hole in (1, 2, 3)), *["Total"] * total]
    rows = [[name, *own, *[sum(own)] * total] for name, own in CARD.items()]
    reading = read(as_csv([heading, *rows]))
    assert (tables_of(reading), reading.warnings) == ([CARD], [])


def test_of_two_such_series_the_total_picks_one_or_a_person_does():
    text = "Name,Bid 1,Got 1,Bid 2,Got 2{}\nAnn,2,11,4,0{}\nBo,1,3,5,17{}"
    got = [{"Ann": [11, 0], "Bo": [3, 17]}]
    summed = read(text.format(",Total", ",11", ",20"))
    assert tables_of(summed) == got
    assert ["“Bid" in each for each in summed.warnings] == [True, True]
    question = read(text.format("", "", "")).questions["column:B1"]
    assert list(question.choices) == ["B1", "C1"]
    assert tables_of(read(text.format("", "", ""), {"column:C1": question.role})) == got


def test_two_columns_that_could_be_the_score_are_asked_and_can_be_added():
    text = "Hole,Name,Card points,Extra points\n1,Ann,5,10\n1,Bo,7,\n2,Ann,3,0\n2,Bo,1,20"
    [question] = read(text).questions.values()
    assert "“Card points”, and column D, “Extra points”" in question.text
    assert tables_of(read(text, {"column:C": "score"})) == [{"Ann": [5, 3], "Bo": [7, 1]}]
    for second in ("score", "add"):
        both = read(text, {"column:C": "score", "column:D": second})
        assert (tables_of(both), both.warnings) == ([{"Ann": [15, 3], "Bo": [7, 21]}], [])


def log_with(numbers, days=(1, 2, 3, 4)):
    rows = zip(days, numbers, (52, 41, 60, 47), (38, 66, 45, 59), strict=True)
    return "\n".join(["Date,Frob,Ann,Bo", *("2026-01-0{},{},{},{}".format(*row) for row in rows)])


def test_a_column_that_counts_games_is_no_player():
    reading = read(log_with([1, 2, 3, 4]))
    assert [list(table) for table in tables_of(reading)] == [["Ann", "Bo"]] * 4
    assert "“Frob”, seems to number" in reading.warnings[0]


@pytest.mark.parametrize("numbers", [[51, 52, 53, 54], [48, 48, 47, 47]])
def test_a_few_numbers_that_may_be_a_count_or_scores_are_asked(numbers):
    text = log_with(numbers)
    key = asked(text).key
    assert [table["Frob"] for table in tables_of(read(text, {key: "player"}))] == numbers
    assert list(tables_of(read(text, {key: "game"}))[0]) == ["Ann", "Bo"]


def test_scores_under_a_word_for_holes_are_not_taken_for_holes():
    with pytest.raises(LayoutError, match="“Hand”, and column D, “Frob”, could be"):
        read("Round,Name,Hand,Frob\n1,Ann,12,0\n1,Bo,7,10\n2,Ann,3,0\n2,Bo,15,0")


@pytest.mark.parametrize("scores", [[1, 5, 0], [3, 2, 1], [2, 1, 1], [14, 3, 9]])
@pytest.mark.parametrize("names", ["HJK", "JHK"])
def test_a_column_that_does_not_count_is_not_the_holes(names, scores):
    table = {name: scores if name == "H" else [8, 20, ord(name) % 7] for name in names}
    assert tables_of(read(as_csv([names, *zip(*table.values(), strict=True)]))) == [table]


def test_a_player_whose_initial_is_a_word_for_holes_plays():
    assert tables_of(read("Hole,H,J\n1,12,7\n2,0,15")) == [{"H": [12, 0], "J": [7, 15]}]


def test_a_score_beside_a_total_is_asked_unless_the_rows_are_holes():
    rows = "Name,Score,Total\n1,Ann,20,150\n1,Bo,16,260\n2,Ann,4,154\n2,Bo,5,265"
    assert list(asked(f"Game,{rows}").choices) == ["C1", "D1"]
    assert tables_of(read(f"Round,{rows}")) == [{"Ann": [20, 4], "Bo": [16, 5]}]


def test_ranks_beside_scores_are_not_names():
    assert read("Name,Score,Place,Score,Place\nAnn,50,1,40,2\nBo,60,2,35,1").questions


@pytest.mark.parametrize("name", ["Host", "Summa", "Memo", "Jeu"])
@pytest.mark.parametrize(
    "text", ["Game,Ann,Bo,{}\n1,52,38,47\n2,41,66,55", "Name,1,2\nAnn,5,3\n{},4,9"]
)
def test_a_player_whose_name_is_a_word_of_ours_is_not_dropped_in_silence(text, name):
    question = asked(text.format(name))
    is_a_player, is_not = ({question.key: answer} for answer in question.choices)
    assert name in tables_of(read(text.format(name), is_a_player))[0]
    assert name not in tables_of(read(text.format(name), is_not))[0]


@pytest.mark.parametrize(
    ("text", "names", "words"),
    [
        ("Hole,Ann bid,Ann score,Bo score\n1,2,12,3\n2,5,4,13", ["Ann", "Bo"], "“Ann bid”"),
        ("Game,Nick,Score,Rating\n1,Ann,41,150\n1,Bo,55,140", ["Ann", "Bo"], "“Rating”"),
        ("Game,Player 1,Player 2,Score\n1,Ann,Bo,41", ["Ann"], "“Player 2”"),
    ],
)
def test_what_may_be_no_player_is_named(text, names, words):
    reading = read(text)
    [warning] = reading.warnings
    assert (list(tables_of(reading)[0]), words in warning) == (names, True)


@pytest.mark.parametrize("heading", ["tiles_left", "numTurns"])
def test_a_heading_that_is_not_like_a_name_is_asked(heading):
    question = asked(f"Game,Ann,Bo,{heading}\n1,50,51,44\n2,43,44,70")
    assert list(question.choices) == ["player", "left-out"]


@pytest.mark.parametrize("holes", ["1,2,3,4,5", "1,,3,4,5"])
def test_a_top_row_that_may_be_a_heading_or_a_player_is_asked(holes):
    text = f"Entrant,{holes}\nAnn,4,5,0,2,7"
    assert list(tables_of(read(text, {asked(text).key: "Name"}))[0]) == ["Ann"]
    as_player = {"cell:A1": "'Entrant", "blanks": "zero"}
    assert list(tables_of(read(text, as_player))[0]) == ["Entrant", "Ann"]


ROWS = "\nAnn,5,20,3,28\nBo,7,1,9,17"
HOLES = [{"Ann": [5, 20, 3], "Bo": [7, 1, 9]}]


@pytest.mark.parametrize(
    "heading", ["Player,1,,3", ",1,,3", "Name,Hole 1,,Hole 3", "Name,Go 1,,Go 3"]
)
def test_an_empty_heading_between_two_holes_is_the_hole_between(heading):
    reading = read(f"{heading},Total{ROWS}\n\n" * 2)
    assert (tables_of(reading), reading.warnings) == (HOLES * 2, [])


@pytest.mark.parametrize(
    ("text", "key", "answer"),
    [
        ("Player,,2,3\nAnn,5,20,3\nBo,7,1,9", "column:B1", "hole-scores"),
        ("Player,1,2,\nAnn,5,20,3\nBo,7,1,9", "column:D1", "hole-scores"),
        (f"Player,1,2,,Total{ROWS}", "column:D1", "hole-scores"),
        (f"Player,1,3,4,Total{ROWS}", "cell:A1", "skip"),
        (f"Player,1,2,2,Total{ROWS}", "cell:A1", "skip"),
    ],
)
def test_any_other_slip_in_a_heading_of_holes_is_asked(text, key, answer):
    assert (asked(text).key, answer in asked(text).choices) == (key, True)
    assert tables_of(read(text, {key: answer})) == HOLES


@pytest.mark.parametrize(
    ("text", "tables"),
    [
        ("Name,1,2,3\nPlayer 1,1,2,3\nBo,4,1,0", [{"Player 1": [1, 2, 3], "Bo": [4, 1, 0]}]),
        (
            "Game,Ann,Bo,Cy\nGame 1,1,,3\nGame 2,40,51,38",
            [{"Ann": 1, "Cy": 3}, {"Ann": 40, "Bo": 51, "Cy": 38}],
        ),
    ],
)
def test_scores_that_happen_to_count_up_are_no_heading(text, tables):
    assert tables_of(read(text)) == tables


def test_two_columns_of_text_that_could_be_the_names_are_asked():
    text = "Date,Frob,Zork,Total\n2026-01-13,late,Ann,50\n2026-01-13,ill,Bo,44"
    assert list(asked(text).choices) == ["B1", "C1"]
    assert tables_of(read(text, {"column:C1": "name"})) == [{"Ann": 50, "Bo": 44}]
    remarks = "Date,Frob,Zork,Total\n2026-01-13,Ann,late,50\n2026-01-13,Bo,,44"
    assert tables_of(read(remarks)) == [{"Ann": 50, "Bo": 44}]


def test_a_column_with_no_name_that_could_win_is_asked_once_for_all_its_tables():
    text = "Hole,Ann,,Bo\n1,9,4,6\n2,7,5,14\n\n" * 2
    assert asked(text).key == "column:C1"
    assert [table["Player C"] for table in tables_of(read(text, {"column:C1": "player"}))] == [
        [4, 5]
    ] * 2


@pytest.mark.parametrize("holes", [",2,3", "1,2,"])
def test_a_column_with_no_heading_that_the_total_includes_is_asked(holes):
    text = f"Player,{holes},Total\nAnn,11,0,6,17\nBo,3,17,-2,18"
    assert tables_of(read(text, {asked(text).key: "hole-scores"})) == [CARD]


def test_a_dated_table_with_no_plain_score_is_asked_although_another_gives_games():
    text = "Hole,Ann,Bo\n1,9,4\n\nDate,Name,Frob,Zork\n2026-01-13,Cy,40,7\n2026-01-13,Di,52,3"
    assert list(read(text).questions) == ["column:C4", "column:D4"]
    assert tables_of(read(text, {"column:C4": "score"}))[1:] == [{"Cy": 40, "Di": 52}]
    assert len(read(text, {"column:C4": "left-out", "column:D4": "left-out"}).games) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Win score,Winner,2nd score,2nd place\n38,Bo,52,Ann",
        "PlayerOne,PlayerTwo,ScorePlayerOne,ScorePlayerTwo\nAnn,Bo,52,38",
        "GameNumber,Ann,Bo\n1,52,38",
        'Result\n"Ann 52, Bo 38"',
        "Game,Result\n1,Ann 52, Bo 38",
        "Ann: 52 / Bo: 38",
        "Our games\nKept by Bo\nResult\nAnn\u00a052; Bo\u00a038",
    ],
)
def test_each_name_gets_its_own_score(text):
    assert tables_of(read(text)) == [{"Ann": 52, "Bo": 38}]


@pytest.mark.parametrize("result", [" Ann 52, Bo 38", ": Ann 52 Bo 38", ',"Ann (52) & Bo (38)"'])
def test_a_result_may_follow_its_date(result):
    assert games_of(read(f"2026-01-13{result}")) == [("2026-01-13", {"Ann": 52, "Bo": 38})]


def test_rows_with_a_name_beside_each_score_can_be_holes():
    head, rows = "Player 1,Score 1,Player 2,Score 2", ["Ann,11,Bo,3", "Bo,17,Ann,0", "Ann,6,Bo,-2"]
    assert tables_of(read("\n".join([head, *rows]), {"rows": "holes"})) == [CARD]
    numbered = "".join(f"\n{hole},{row}" for hole, row in enumerate(rows, 1))
    assert tables_of(read(f"Hole,{head}{numbered}")) == [CARD]
    assert asked(f"Round,{head}{numbered}").key == "rows"


def _holes_across(games, word):
    head = word("Player"), *(f"{word('Hole')} {n}" for n in range(1, 10)), word("Total")
    rows = [
        (n, day, name, *own, sum(own))
        for n, (day, t) in enumerate(games)
        for name, own in t.items()
    ]
    return (word("Date"), *head), rows, False


def _a_row_a_score(games, word):
    rows = [
        (n, day, hole + 1, name, own[hole])
        for n, (day, table) in enumerate(games)
        for hole in range(9)
        for name, own in table.items()
    ]
    return tuple(map(word, ("Date", "Hole", "Player", "Score"))), rows, False


def _a_row_a_total(games, word):
    rows = [(n, day, name, sum(own)) for n, (day, t) in enumerate(games) for name, own in t.items()]
    return tuple(map(word, ("Date", "Player", "Total"))), rows, True


def _a_row_a_hole(games, word):
    rows = [
        (n, day, hole, *scores)
        for n, (day, table) in enumerate(games)
        for hole, scores in enumerate(zip(*table.values(), strict=True), 1)
    ]
    return (word("Date"), word("Hole"), *games[0][1]), rows, False


def _a_row_a_game(games, word):
    rows = [(n, day, *map(sum, table.values())) for n, (day, table) in enumerate(games)]
    return (word("Date"), *games[0][1]), rows, True


def _extra_column(chance, games, names_across):
    """Under a name of its own, a column that scores like a player is one, so there is none such."""
    kinds = [
        [game + 41 for game in games],
        list(range(1, len(games) + 1)),
        [7] * len(games),
        [chance.randint(0, 1) for _ in games],
        [chance.randint(1000, 9000) for _ in games],
        [chance.choice(["x", "", "late"]) for _ in games],
        [round(chance.uniform(1, 60), 2) for _ in games],
        [7] * len(games),
    ]
    return chance.choice(kinds + [[chance.randint(0, 30) for _ in games]] * 3 * (not names_across))


@pytest.mark.parametrize(
    "lay_out", [_holes_across, _a_row_a_score, _a_row_a_total, _a_row_a_hole, _a_row_a_game]
)
def test_with_words_that_we_do_not_know_a_reading_is_right_or_names_the_column(lay_out):
    right = 0
    for seed in range(48):
        chance = random.Random(seed)
        games, words = random_games(seed, chance.randint(4, 8), 9, True), chance.sample(UNKNOWN, 6)
        strange, renamed = (
            words[:2],
            chance.choice(["", "Date", "Hole", "Player", "Score", "Total"]),
        )
        heading, rows, totals_only = lay_out(games, lambda w: words[0] if w == renamed else w)  # noqa: B023
        extra = _extra_column(chance, [row[0] for row in rows], games[0][1].keys() <= set(heading))
        at = chance.choice([0, 1, len(heading)])
        sheet = [heading, *(row[1:] for row in rows)]
        sheet = [
            [*row[:at], more, *row[at:]]
            for row, more in zip(sheet, [words[1], *extra], strict=True)
        ]
        expected = [
            (
                day.isoformat(),
                {name: sum(own) if totals_only else own for name, own in table.items()},
            )
            for day, table in games
        ]
        try:
            reading = read(as_csv(sheet))
        except LayoutError as error:
            said = str(error)
        else:
            if not reading.questions and games_of(reading) == expected:
                right += 1
                continue
            said = " ".join([*reading.warnings, *(q.text for q in reading.questions.values())])
        assert any(word in said for word in strange), (seed, sheet[:4], said)
    assert right >= 10
