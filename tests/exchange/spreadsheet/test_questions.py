"""What is doubtful in a spreadsheet is asked or told, and never guessed in silence."""

import pytest

from scorekeeper.engine import InputError, preset
from tests.exchange.files import as_csv, as_xlsx, asked, games_of, read


@pytest.mark.parametrize(
    ("text", "cell", "words", "answer"),
    [
        ("Hole,Ann,Bo\n1,5,l2\n2,3,4", "C2", "Bo’s hole 1, in cell C2, is “l2”", "12"),
        ("Hole,Ann,Bo\n1,5,?\n2,3,4", "C2", "“?”", "12"),
        ("Hole,Ann,Bo\n1,5,12.5\n2,3,4", "C2", "not a whole number", "12"),
        ("Hole;Ann;Bo\n1;5;1.000\n2;3;4", "C2", "“1.000”", "12"),
        ("Hole,Ann,Bo\n1,5,1200\n2,3,4", "C2", "and 999", "12"),
        ("Hole,Ann,Bo\n1,5,#REF!\n2,3,4", "C2", "“#REF!”", "12"),
        ("Hole,Ann,Bo\n1,5,3-4\n2,3,4", "C2", "“3-4”", "12"),
        ("Hole,Ann,Bo\n1,5,=A1*2\n2,3,4", "C2", "saved without its result", "12"),
        ("Hole,Ann,Bo\n1,5,7 2 K / 7 * A\n2,3,4", "C2", "“7 2 K / 7 * A”", "12"),
        ("Hole,Ann,Bo\n1,5,12 (13)\n2,3,4", "C2", "“12 (13)”", "12"),
        ("Name,1,2\nAnn,5,3\nBo,twelve,4", "B3", "Bo’s hole 1", "12"),
        ("Hole,Ann,ann\n1,5,12\n2,3,4", "C1", "Two columns are headed", "Bo"),
        (f"Hole,Ann,{'B' * 41}\n1,5,12\n2,3,4", "C1", "at most 40 characters", "Bo"),
        ("Hole,Ann,Bo\n1,5,12\n1,3,4", "A3", "Hole 1 comes twice", "2"),
        ("Hole,Ann,Bo\n1,5,12\n200,3,4", "A3", "holes 1 to 99", "2"),
        ("Hole,Name,Score\n1,Ann,5\n1,Bo,12\n2,Ann,3\nx2,Bo,4", "A5", "Which of Bo’s holes", "2"),
        ("Date,31/31/2026\nHole,Ann,Bo\n1,5,12\n2,3,4", "B1", "cannot be read as a date", ""),
    ],
)
def test_a_bad_cell_is_a_question_that_names_it(text, cell, words, answer):
    reading = read(text)
    assert not reading.games
    assert list(reading.questions) == [f"cell:{cell}"]
    assert words in reading.questions[f"cell:{cell}"].text
    assert games_of(read(text, {f"cell:{cell}": answer})) == [
        (None, {"Ann": [5, 3], "Bo": [12, 4]})
    ]


def test_leaving_out_the_only_game_says_so():
    with pytest.raises(InputError, match="All were left out"):
        read("Game,Ann,Bo\n1,5O,40", {"cell:B2": "skip"})


def test_a_cell_of_a_workbook_is_named_with_its_tab_and_its_row_can_be_skipped():
    tabs = {"May": [["Hole", "Ann"], [1, 5]], "June": [[], [None, "Game", "Ann"], [None, 1, "4O"]]}
    tabs["June"].append([None, 2, 33])
    [question] = read(as_xlsx(tabs)).questions.values()
    assert (question.key, question.likely) == ("cell:June!C3", "40")
    assert games_of(read(as_xlsx(tabs), {question.key: "skip"}))[1:] == [(None, {"Ann": 33})]
    with pytest.raises(InputError, match="Write it like “May!C5”"):
        read(as_xlsx(tabs), {"cell:C3": "40"})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "Hole,Ann,Bo\n1,5,6\n2,3,4\nTotal,8,11",
            "Bo’s total in cell C4 is 11, but the holes add up to 10",
        ),
        ("Name,1,2,Out,3,Total\nAnn,5,3,9,1,9\nBo,1,1,2,1,3", "Ann’s “Out” in cell D2 is 9"),
        ("Hole,Ann,Bo\n1,5,6\n2,3,4\n,7,7", "Row 4, “7, 7”, was left out"),
        ("Hole,Ann,,Bo\n1,5,9,6\n2,3,1,4", "Column C was left out: it has no name"),
        ("Name,1,2\nAnn,5,3\n,1,7\nBo,1,1", "Row 3, “1, 7”, was left out: it has no name"),
        ("Hole,Ann,Bo\n1,5,6\n2,x,4\n3,1,1", "no score for Ann’s hole 2. It counts as ended"),
        ("Hole,Ann,Bo\n1,5,x\n2,7,x\n3,1,x\n4,2,9", "no score for Bo’s hole 1, Bo’s hole 2 and"),
        ("Hole,Ann,Bo\n1,5,\n2,3,\nTotal,8,20", "only the totals were kept"),
        ("Hole,Ann,Bo\n1,5,five\n2,3,six", "Column C, “Bo”, was left out"),
        ("Date,Ann,Bo\nMay 2020,45,60", "“May 2020” names no day"),
        ("Rules,Moon Golf\nHole,Ann\n1,5", "no rules called “Moon Golf”"),
        ("Hole,Name,Score\n1,Ann,5\n2,Ann,3\n2,Ann,3\n3,Ann,1", "it repeats row 3"),
    ],
)
def test_what_is_left_out_or_adds_up_wrong_is_a_warning(text, words):
    [warning] = read(text).warnings
    assert words in warning


def test_a_blank_in_the_middle_of_a_game_is_asked_and_either_answer_gives_the_same_key():
    text = "Hole,Ann,Bo\n1,0,-\n2,,4\n3,1,0"
    assert list(asked(text).choices) == ["missed", "zero"]
    assert list(asked(text.replace("0", "7")).choices) == ["zero", "missed"]
    reading, zeros = read(text, {"blanks": "missed"}), read(text, {"blanks": "zero"})
    assert games_of(zeros) == [(None, {"Ann": [0, 0, 1], "Bo": [0, 4, 0]})]
    assert (zeros.games[0].key, zeros.games[0].game.ended_early) == (reading.games[0].key, False)
    assert games_of(reading) == [(None, {"Ann": [0, None, 1], "Bo": [None, 4, 0]})]
    assert reading.games[0].game.ended_early


@pytest.mark.parametrize(
    ("text", "cell", "answer"),
    [
        ("Name,Game 1,Game 2\nAnn,50,60\n,41,52", "A3", "Bo"),
        ("Name,Game 1,Game 2\nAnn,50,60\nAnn,41,52", "A3", "Bo"),
        ("Name,Front,Back,Total\nAnn,30,20,50\nBo,25,16,", "D3", "41"),
    ],
)
def test_a_row_that_may_be_the_winners_is_not_left_out_unasked(text, cell, answer):
    assert asked(text).key == f"cell:{cell}"
    assert games_of(read(text, {f"cell:{cell}": answer}))[0][1] == {"Ann": 50, "Bo": 41}


def test_running_totals_are_told_asked_or_ruled_out_by_the_total():
    short = "Hole,Ann,Bo\n1,10,12\n2,30,25\n3,45,50\n"
    steps, same = (
        {"Ann": [10, 20, 15], "Bo": [12, 13, 25]},
        {"Ann": [10, 30, 45], "Bo": [12, 25, 50]},
    )
    assert list(read(short).questions) == ["scores"]
    assert games_of(read(short, {"scores": "running"})) == [(None, steps)]
    assert games_of(read(short, {"scores": "holes"})) == [(None, same)]
    assert games_of(read(short + "Total,85,87")) == [(None, same)]
    told = read(short + "Total,45,50")
    assert games_of(told) == [(None, steps)]
    assert "running totals" in told.warnings[0]
    assert games_of(read(short + "Total,45,50", {"scores": "holes"})) == [(None, same)]


def test_low_scores_that_never_fall_may_be_running_totals():
    text = "Hole,Ann,Bo\n1,1,5\n2,2,13\n3,2,18\n4,7,24\n5,11,30"
    assert asked(text).key == "scores"
    assert asked("Hole,Ann,Bo\n1,9,4\n2,11,23").key == "scores"
    assert games_of(read(text, {"scores": "running"}))[0][1]["Ann"] == [1, 1, 0, 5, 4]


def test_large_numbers_with_no_labels_could_be_holes_or_games():
    text = "Ann,Bo\n57,71\n64,40"
    assert list(read(text).questions) == ["rows"]
    assert len(read(text, {"rows": "games"}).games) == 2
    assert games_of(read(text, {"rows": "holes"})) == [(None, {"Ann": [57, 64], "Bo": [71, 40]})]


def test_text_that_is_not_utf8_is_read_with_a_warning_and_can_be_read_another_way():
    text = "Hole;Søren;Paweł\n1;5;6"
    assert list(games_of(read(text.encode("utf-16")))[0][1]) == ["Søren", "Paweł"]
    western = read(text.replace("ł", "l").encode("cp1252"))
    assert list(games_of(western)[0][1]) == ["Søren", "Pawel"]
    assert "not UTF-8" in western.warnings[0]
    polish = text.replace("ø", "o").encode("cp1250")
    assert list(games_of(read(polish, {"encoding": "cp1250"}))[0][1]) == ["Soren", "Paweł"]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Оля", "Дима"], "cp1251"),
        (["Paweł", "Łucja"], "cp1250"),
        (["Şule", "Doğan"], "cp1254"),
        (["Chloé", "Noël"], "mac_roman"),
        (["さくら", "大輔"], "cp932"),
        (["Νίκος", "Ελένη"], "cp1253"),
        (["Jürgen", "Käthe"], "cp850"),
    ],
)
def test_another_alphabet_gets_a_warning_that_names_the_choice(names, encoding):
    data = as_csv([["Hole", *names], [1, 5, 6]], encoding=encoding)
    assert read(data).warnings[0].endswith("choose another alphabet.")
    assert encoding in read(data).assumed["encoding"].choices
    assert list(games_of(read(data, {"encoding": encoding}))[0][1]) == names


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "utf-16-le", "utf-16-be"]
)
def test_unicode_is_read_however_short_the_file(encoding):
    unmarked = encoding.endswith("e")
    data = "Hole,Оля\n1,−2".encode(encoding)
    reading = read(data, {"encoding": encoding} if unmarked else {})
    assert (games_of(reading), reading.warnings) == ([(None, {"Оля": [-2]})], [])
    assert games_of(read("Hole,Zoë\n1,-2".encode(encoding))) == [(None, {"Zoë": [-2]})]


@pytest.mark.parametrize(
    "name",
    ["Søren", "José", "Þórður", "Sigurður", "Väinö", "Conceição", "Zoë’s", "Åsa", "D’Éon", "JOSÉ"],
)
def test_western_names_are_no_question(name):
    text = f"“Golf” – £5, ¿quién?\nHole,{name},Bo\n1,5,6"
    assert list(games_of(read(text.encode("cp1252")))[0][1]) == [name, "Bo"]


def test_the_rules_are_numbers_unless_the_file_or_the_user_says_otherwise():
    card = "Hole,Ann,Bo\n1,5,6"
    assert read(card).games[0].game.rules == preset("numbers")
    named = f"Variant: 8-card Golf with Under Score\n{card}"
    assert read(named).games[0].game.rules == preset("eight", "under-score")
    assert read(named, rules=preset("nine")).games[0].game.rules == preset("nine")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b" \n", "is empty"),
        (b"Hole,Ann,Bo\n", "No games were found"),
        (b"Item,Price\nMilk,3\nEggs,4", "no players’ names"),
        (b"1,5,6\n2,3,4", "no players’ names"),
        (b"Hole Ann Bo\n1 5 6\n2 4\n", "Spaces cannot show which is missing"),
        (as_csv([["Hole", *(f"N{n}x" for n in range(25))], [1] * 26]), "at most 24"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "old Excel file"),
        (b"%PDF-1.7", "a PDF"),
        (b"<html><table>", "web page"),
        (bytes(range(256)) * 40, "not a file of scores"),
        (as_xlsx({"Golf": [["Hole", "Ann"], [1, 5]]})[:-99], "damaged or cut short"),
        (as_xlsx(dict.fromkeys("AB", (("Date", 1, 2), ("2026-03-14", 5, 6)))), "is one player’s"),
        (b'{"scores": []}', "neither a BG Stats export"),
        (b'{"plays": [1,]}', "line 1, column 1"),
        (b'{"plays": [{"a": ', "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_told_why(data, words):
    with pytest.raises(InputError, match=words):
        read(data)


@pytest.mark.parametrize("other", ["Zoe.", "Zoë", "Z oe"])
def test_names_that_hardly_differ_are_asked(other):
    text = f"Hole,Name,Score\n1,{other},5\n1,Bo,6\n2,Zoe,3\n2,Bo,4"
    assert list(asked(text).choices) == ["same", "different"]
    [(_, table)] = games_of(read(text, {"spellings": "same"}))
    assert list(table.values()) == [[5, 3], [6, 4]]
    apart = read(text, {"spellings": "different", "blanks": "missed"})
    assert list(games_of(apart)[0][1]) == [other, "Bo", "Zoe"]


def test_a_written_winner_without_the_lowest_total_is_asked():
    text = "Game,Ann,Bo,Winner\n1,52,38,Ann\n2,40,45,Ann"
    assert "Cell D2 says that Ann won" in asked(text).text
    assert not read(text).games
    assert len(games_of(read(text, {"winners": "lowest"}))) == 2
    assert games_of(read(text, {"winners": "skip"})) == [(None, {"Ann": 40, "Bo": 45})]


def test_nine_holes_of_eighteen_are_asked_if_another_game_is_longer():
    heading = "Game,Player," + ",".join(map(str, range(1, 19)))
    nine, eighteen = "\n1,Ann" + ",4,9,2" * 3, "\n2,Ann" + ",7,1,5" * 6
    assert not read(heading + nine).questions
    assert asked(heading + nine + eighteen).key == "short"


@pytest.mark.parametrize(
    ("rows", "cell", "answer"),
    [
        ("1,Ann,44\n11,Bo,51\n1,Cy,50", "A3", "1"),
        ("1,Ann,44\n1,Bo,51\n?,Cy,50", "A4", "1"),
        ("1,Ann,44\n1,,51\n1,Cy,50", "B3", "Bo"),
    ],
)
def test_a_stray_game_cell_or_a_missing_name_is_asked(rows, cell, answer):
    text = f"Game,Player,Score\n{rows}\n2,Ann,40\n2,Bo,41"
    assert asked(text).key == f"cell:{cell}"
    tables = [table for _, table in games_of(read(text, {f"cell:{cell}": answer}))]
    assert tables == [{"Ann": 44, "Bo": 51, "Cy": 50}, {"Ann": 40, "Bo": 41}]


@pytest.mark.parametrize("heading", ["Time", "When", "Slot"])
@pytest.mark.parametrize(("early", "late"), [("morning", "Evening"), ("7pm", "9.30 pm")])
def test_times_of_day_in_words_part_games_with_no_question(heading, early, late):
    rows = [f"{early},Ann,44", f"{early},Bo,51", f"{late},Cy,40", f"{late},Di,33"]
    text = "\n2026-01-05,".join([f"Date,{heading},Player,Score", *rows])
    assert [list(table) for _, table in games_of(read(text))] == [["Ann", "Bo"], ["Cy", "Di"]]


def test_a_repeated_heading_may_go_on_from_any_hole():
    text = "Player,1,2,3\nAnn,4,4,1\nBo,5,1,9\nPlayer,4,5,6\nAnn,4,0,2\nBo,3,3,3"
    assert games_of(read(text)) == [(None, {"Ann": [4, 4, 1, 4, 0, 2], "Bo": [5, 1, 9, 3, 3, 3]})]


def test_semicolons_within_a_result_do_not_part_the_cells():
    text = "Date,Result\n2026-01-05,Ann: 44; Bo: 51"
    assert games_of(read(text)) == [("2026-01-05", {"Ann": 44, "Bo": 51})]


@pytest.mark.parametrize(
    ("text", "answers", "counted", "ignored"),
    [
        ("Name,Score,Penalty\nAnn,30,10\nBo,35,", {}, 40, 30),
        ("Name,Score,Head start\nAnn,30,10\nBo,35,", {}, 20, 30),
        ("Name,Total,Handicap\nAnn,30,10\nBo,35,", {}, 20, 30),
        ("Name,Score,Frob\nAnn,30,10\nBo,35,", {"column:C": "penalty"}, 40, 30),
        ("Name,Score,Frob\nAnn,30,10\nBo,35,", {"column:C": "head-start"}, 20, 30),
        ("Name,1,2,Bonus\nAnn,5,3,4\nBo,1,1,2", {}, [5, -1], [5, 3]),
        ("Hole,Ann,Bo\n1,5,6\n2,3,4\nPenalty,10,0", {}, [5, 13], [5, 3]),
        ("Hole,Ann,Bo\n1,5,6\n2,3,4\nFrob,10,0", {}, [5, 13], [5, 3]),
        ("Hole,Ann,Bo\n1,5,6\n2,3,4\nPenalty,10,0\nTotal,18,11", {}, [5, 13], [5, 3]),
        ("Hole,Ann,Ann penalty,Bo\n1,5,10,6\n2,3,,4", {}, [15, 3], [5, 3]),
        ("Hole,Name,Score,Fine\n1,Ann,5,10\n1,Bo,6,\n2,Ann,3,2\n2,Bo,4,", {}, [15, 5], [5, 3]),
    ],
)
def test_a_score_beside_a_penalty_or_a_head_start_is_asked(text, answers, counted, ignored):
    assert asked(text, answers).key == "extras"
    for answer, anns in (("count", counted), ("ignore", ignored)):
        [(_, table)] = games_of(read(text, answers | {"extras": answer, "totals": "added"}))
        assert table["Ann"] == anns


def test_two_numbered_scores_may_be_two_nines():
    text = "Name,Score 1,Score 2\nAnn,31,22\nBo,25,40"
    assert list(asked(text).choices) == ["nines", "holes", "games"]
    assert games_of(read(text, {"rows": "nines"})) == [(None, {"Ann": 53, "Bo": 65})]
    assert len(read(text, {"rows": "games"}).games) == 2
