import html
import io
import re

import pytest

from scorekeeper.exchange.spreadsheet.layout import ColumnRole, RowType
from scorekeeper.services.access.groups import add_group
from tests.exchange.files import games_of, read

CARD = "Hole,<b>Annie,Bo\n1,7,3\n2,-2,4\nTotal,5,8\n"


def send(client, data, name="scores.csv"):
    return client.post("/files/import", {"file": (io.BytesIO(data), name)})


def submit(client, page, **fields):
    """Sends the page's form with its hidden fields, and these."""
    hidden = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', page.text)
    address = re.search(r'action="(/files/import/\w+)"', page.text)[1]
    return client.post(address, {html.unescape(k): html.unescape(v) for k, v in hidden} | fields)


def listed(client):
    return [game["players"] for game in client.api("GET", "/games").json["games"]]


@pytest.mark.both_databases
def test_nothing_is_saved_before_the_preview_and_a_second_tap_adds_nothing(owner):
    owner.start(["Ann"])
    preview = send(owner, CARD.encode(), "<i>\0.csv")
    assert "Bo’s total in cell C4 is 8" in preview.text
    assert "This is Ann" in preview.text
    assert "<b>Annie" not in preview.text
    assert "<i>" not in preview.text
    assert len(listed(owner)) == 1
    choices = {"save": "", "same:<b>Annie": "Ann", "rules": "nine"}
    assert submit(owner, preview, **choices).status_code == 303
    assert submit(owner, preview, **choices).status_code == 303
    assert "has been imported" in submit(owner, preview, **choices | {"rules": "six"}).text
    tables = [[(each["name"], each["total"]) for each in players] for players in listed(owner)]
    assert sorted(tables) == [[("Ann", 0)], [("Ann", 5), ("Bo", 7)]]
    assert "Nothing new" in send(owner, CARD.encode()).text
    undo = re.search(r'href="(/files/imports/\d+/undo)"', owner.text("/files"))[1]
    assert "removes 1 game" in owner.text(undo)
    assert len(listed(owner)) == 2
    owner.post(undo)
    assert len(listed(owner)) == 1


def test_a_file_that_is_read_another_way_is_shown_again_before_it_is_saved(owner):
    preview = send(owner, "Hole,Jiří\n1,5".encode("cp1250"))
    again = submit(owner, preview, **{"save": "", "answer:encoding": "cp1250"})
    assert "Jiří" in again.text
    assert not listed(owner)
    submit(owner, again, **{"save": "", "answer:encoding": "cp1250"})
    assert listed(owner)[0][0]["name"] == "Jiří"


def test_a_name_that_is_not_a_player_is_left_out(owner):
    sheet = b"Game,Ann,Bo,Owl\n1,52,38,2\n2,41,66,3"
    preview = send(owner, sheet)
    choice = {"save": "", "same:Owl": re.search('"([^"]*)">Not a player', preview.text)[1]}
    again = submit(owner, preview, **choice)
    assert "selected>Not a player" in again.text
    assert not listed(owner)
    submit(owner, again, **choice)
    assert [[each["name"] for each in game] for game in listed(owner)] == [["Ann", "Bo"]] * 2
    assert "Nothing new" in send(owner, sheet).text


def test_a_bad_answer_is_asked_again_and_cannot_be_saved_past(owner):
    asked = owner.post("/files/import", {"pasted": "Hole\tAnn\tBo\n1\t1O\t3\n2\t4\t?"})
    again = submit(owner, asked, **{"save": "", "answer:cell:B2": "ten", "skip:cell:C3": "on"})
    assert 'value="ten"' in again.text
    assert not listed(owner)
    preview = submit(owner, again, **{"answer:cell:B2": "10"})
    clash = submit(owner, preview, **{"save": "", "same:Ann": "Bo"})
    assert (clash.status_code, "cannot both be Bo" in clash.text) == (422, True)
    submit(owner, clash, save="", **{"same:Ann": "Ann"})
    assert [each["scores"] for each in listed(owner)[0]] == [[10], [3]]


def test_what_cannot_be_read_is_told_and_what_was_pasted_stays(owner):
    refused = owner.post("/files/import", {"pasted": "\tjust <words>"})
    assert (refused.status_code, "No games were found" in refused.text) == (422, True)
    assert "\n\tjust &lt;words&gt;</textarea>" in refused.text
    assert "Choose a file" in owner.post("/files/import").text


def test_only_the_owner_imports_and_takes_the_archive(owner, client_for):
    preview = send(owner, CARD.encode())
    scorer = client_for("scorer")
    assert send(scorer, CARD.encode()).status_code == 403
    assert scorer.get("/files/archive.json").status_code == 403
    assert "archive.json" not in scorer.text("/files")
    with owner.browser.application.app_context():
        add_group("Others")
    other = client_for("owner", "Others")
    assert other.get(re.search(r"/files/import/\w+", preview.text)[0]).status_code == 404
    assert other.get(f"/games/{owner.start()}/scores.csv").status_code == 404


def test_a_game_is_offered_as_files_and_when_finished_to_bg_stats(owner, client_for):
    game, viewer = owner.start(holes=1), client_for("viewer")
    owner.put(game, 1, 1, 5)
    assert "bgstatsapp" not in viewer.text(f"/games/{game}/more")
    owner.put(game, 1, 2, "7 2 K / 7 * A")
    page = viewer.text(f"/games/{game}/more")
    assert "https://app.bgstatsapp.com/createPlay.html?data=" in page
    own = re.findall(r'href="(/games/[^"]+\.(?:csv|xlsx))"', page)
    assert len(own) == 2
    for address in (*own, "/files/games.csv", "/files/games.xlsx", "/files/archive.json"):
        file = owner.get(address)
        assert file.headers["Content-Disposition"].startswith('attachment; filename="golf-')
        assert games_of(read(file.data))[0][1] == {"Ann": [5], "Bo": [1]}


def test_a_sheet_that_cannot_be_made_out_opens_in_the_preview_and_can_be_told(owner):
    asked = send(owner, b"Frob,Zork\nAnn,31\nBo,4")
    assert (asked.status_code, "How is this laid out?" in asked.text) == (422, True)
    preview = submit(owner, asked, **{"show": "", "answer:column:A1": "name"})
    wrong = submit(owner, preview, cell="nowhere", value="5")
    assert ("There is no cell" in wrong.text, "1 game to import" in wrong.text) == (True, True)
    changed = submit(owner, preview, cell="b3", value="45", save="")
    assert not listed(owner)
    submit(owner, changed, save="")
    assert [each["total"] for each in listed(owner)[0]] == [31, 45]


def test_changing_a_role_answers_no_open_question(owner):
    asked = send(owner, b"Hole,Ann,Bo\n1,1O,3\n2,4,5")
    again = submit(owner, asked, **{"show": "", "answer:cell:B2": "10", "answer:column:C1": "note"})
    assert "One question first" in again.text


def test_the_menus_offer_every_role_and_every_type_of_row(owner):
    page = send(owner, CARD.encode()).text
    for key, kinds, guess in (("column:A1", ColumnRole, "hole"), ("rows:A1", RowType, "holes")):
        menu = re.search(rf'(?s)<select name="answer:{key}".*?</select>', page)[0]
        offered = [value or guess for value in re.findall(r'<option value="([^"]*)"', menu)]
        assert sorted(offered) == sorted(kinds)


def test_a_row_that_was_skipped_is_named_and_can_be_put_back(owner):
    skipped = submit(owner, send(owner, b"Game,Ann\n1,50\n2,60"), cell="a3", value="skip")
    assert ("was skipped" in skipped.text, "1 game to import" in skipped.text) == (True, True)
    back = submit(owner, skipped, put_back="cell:A3").text
    assert ("was skipped" in back, "2 games to import" in back) == (False, True)


def test_a_name_that_was_matched_stays_matched_through_a_question(owner):
    owner.start(["Ann"])
    preview = send(owner, b"Name,Score,Frob\nAnnie,30,10\nBo,35,0")
    chosen = {"show": "", "same:Annie": "Ann", "answer:column:C1": "penalty"}
    asked = submit(owner, preview, **chosen)
    assert "One question first" in asked.text
    answered = submit(owner, asked, **{"answer:extras": "count"})
    assert "selected>a player’s game" in answered.text
    assert "selected>This is Ann" in answered.text
    submit(owner, answered, save="")
    totals = [[(each["name"], each["total"]) for each in players] for players in listed(owner)]
    assert [("Ann", 40), ("Bo", 35)] in totals


def test_a_changed_game_is_named_and_corrected_and_the_last_choices_are_offered(owner):
    sheet = b"Date,Annie,Bo,Owl\n2026-03-14,52,38,2\n"
    chosen = {"same:Annie": "Ann", "same:Owl": " "}
    submit(owner, submit(owner, send(owner, sheet), **chosen), save="")
    asked = send(owner, sheet.replace(b"38", b"83"))
    assert "is here as Ann 52, Bo 38. The file has Ann 52, Bo 83." in asked.text
    key = re.search(r'name="(answer:take:[^"]+)"', asked.text)[1]
    preview = submit(owner, asked, **{key: "theirs"})
    assert "Import 1 correction" in preview.text
    assert "selected>This is Ann" in preview.text
    assert "selected>Not a player" in preview.text
    submit(owner, preview, save="", **chosen)
    assert [[each["total"] for each in game] for game in listed(owner)] == [[52, 83]]


def test_an_empty_answer_is_offered_only_where_it_is_one(owner):
    assert "Leave this empty if there is no score" in send(owner, b"Hole,Ann\n1,1O\n2,4").text
    asked = send(owner, b"Name,Game 1,Game 2\nAnn,50,60\n,41,52")
    assert "Whose is row 3" in asked.text
    assert "Leave this empty" not in asked.text
    assert "cannot be left empty" in submit(owner, asked, **{"answer:cell:A3": ""}).text
    skipped = submit(owner, asked, **{"answer:cell:A3": "", "skip:cell:A3": "on"})
    assert "2 games to import" in skipped.text


def test_undoing_an_import_that_a_later_one_corrected_leads_to_that_one(owner):
    sheet = b"Date,Ann,Bo\n2026-03-14,52,38\n"
    submit(owner, send(owner, sheet), save="")
    asked = send(owner, sheet.replace(b"38", b"83"), "mended.csv")
    submit(owner, submit(owner, asked, **{"answer:take": "theirs"}), save="")
    later, earlier = re.findall(r'href="(/files/imports/\d+/undo)"', owner.text("/files"))
    for page in (owner.get(earlier), owner.post(earlier)):
        assert "mended.csv" in page.text
        assert f'href="{later}"' in page.text
    assert [[each["total"] for each in game] for game in listed(owner)] == [[52, 83]]
