"""Two groups of one server stand for two installations, and pass copies through the pages."""

import json
import random
import re
from dataclasses import replace
from io import BytesIO

import pytest
from bs4 import BeautifulSoup

from scorekeeper.engine import preset
from scorekeeper.exchange import game_link
from scorekeeper.services.access.groups import add_group
from scorekeeper.services.play.house_rules import save_rules
from scorekeeper.services.play.roster import rename_player
from tests.history import id_of
from tests.routes import everything_stored
from tests.support import deal
from tests.web.pages import column, fill, problem

# People keep links, so this one must always open. It fails if the dictionary is changed.
OLD_LINK = (
    "#golf1-ePnp_E0XIycVICWCWLSABAnAYhAaqIkoMWima2Csa2iCLQYN8YedY14ecvCZA4PPGxhc5sBAdMQVUk75SFo"
    "sQcEQC7c4erQeGq2H-Rmw9FFsLAInzOjoA"
)


@pytest.fixture
def aunt(group, client_for):
    add_group("Aunt")
    return client_for("owner", "Aunt")


def played(client, *holes, players=("Ann", "Bo"), **fields):
    game = client.start(players, **{"holes": len(holes)} | fields)
    fill(client, game, *holes)
    return game


def correct(client, game, hand, seat=1):
    assert (
        client.put(game, 1, seat, hand, revision=client.game(game)["revision"]).status_code == 200
    )


def link_of(client, game):
    return (
        BeautifulSoup(client.text(f"/games/{game}/send"), "html.parser").find(id="game-text").text
    )


def file_of(client):
    return {"file": (BytesIO(client.get("/files/archive.json").data), "golf.txt")}


class Preview:
    def __init__(self, client, offered, to="/add"):
        reply = client.post(to, offered)
        assert reply.status_code == 303, reply.text
        self.client, self.address = client, reply.location
        self.read(client.get(self.address))

    def read(self, reply):
        self.page = BeautifulSoup(reply.text, "html.parser")
        self.heading = self.page.h1.text

    def texts(self, selector):
        return [each.get_text(" ", strip=True) for each in self.page.select(selector)]

    def add(self, answer=None, **same):
        """Sends the form as the page has it, with this answer to each question."""
        fields = {each["name"]: each["value"] for each in self.page.select("[type=hidden]")}
        fields |= {each["name"]: answer or "" for each in self.page.select("[type=radio]")}
        for menu in self.page.select("select"):
            wanted = same.get(menu["name"].removeprefix("same:"))
            option = menu.find("option", string=wanted) if wanted else menu.find(selected=True)
            fields[menu["name"]] = (option or menu.option)["value"]
        reply = self.client.post(self.address, fields)
        if reply.status_code != 303:
            self.read(reply)
        return reply


def test_nine_holes_of_cards_for_four_with_house_rules_fit_in_1000_characters(group, owner, aunt):
    cabin = replace(preset("six", "under-score", "two-decks"), name="Cabin rules", lowest_bonus=-5)
    save_rules(group, cabin)
    chance, players = random.Random(1), ["Grandma Jo", "Michael", "Maddie", "Christopher"]
    game = owner.start(players, rules="Cabin rules")
    fill(owner, game, *([deal(chance) for _ in players] for _ in range(9)))
    for hole in range(1, 10):
        owner.api("PUT", f"/games/{game}/holes/{hole}/out", {"seat": chance.randint(1, 4)})
    link = "https://the-family-name.github.io/golf-scorekeeper/" + link_of(owner, game)
    assert len(link) <= 1000

    preview = Preview(aunt, {"pasted": f"Look at this!\n{link}"})
    assert preview.heading == "1 new game"
    assert preview.texts(".totals td") == [str(each) for each in column(owner, game, "total")]
    assert aunt.api("GET", f"/games/{game}").status_code == 404
    assert preview.add().location == f"/games/{game}"
    assert aunt.game(game)["finished"]
    assert column(aunt, game, "scores") == column(owner, game, "scores")
    assert "Cabin rules" in aunt.text("/rules")


def test_a_scorecard_with_a_head_start_adds_up(owner, aunt):
    game = played(owner, [8, 3], head_starts=[5, 0])
    preview = Preview(aunt, {"pasted": link_of(owner, game)})
    assert preview.texts(".copied-card tbody tr") == ["1 8 3", "Head start −5", "Total 3 3"]


def test_an_old_link_still_opens(owner):
    preview = Preview(owner, {"pasted": OLD_LINK})
    assert preview.texts(".totals td") == ["6", "9"]


def test_a_copy_says_what_will_happen_and_a_repeat_changes_nothing(owner, aunt):
    unfinished, wrong = played(owner, [1, 2], holes=2), played(owner, [3, 4])
    Preview(aunt, file_of(owner)).add()
    fill(owner, unfinished, [], [5, 6])
    correct(owner, wrong, 7)
    played(owner, [8, 9])
    preview = Preview(aunt, file_of(owner))
    assert preview.heading == "1 new game, 1 finished, 1 corrected"
    assert sorted(preview.texts(".changes .game-totals")) == ["Ann 7", "Bo 8", "Bo 9"]
    assert preview.texts("select") == []
    assert preview.add().location == "/"
    assert column(aunt, wrong, "total") == [7, 4]
    once = everything_stored()
    assert preview.add().location == "/"
    assert everything_stored() == once
    assert "Nothing new" in aunt.text(preview.address)


def test_names_are_matched_once_and_two_people_may_share_one(owner, aunt):
    played(aunt, [1, 2, 3], players=["Annie", "Bo", "Cy"])
    game = played(owner, [4, 5, 6], players=["Ann", "Bo", "Cy"])
    preview = Preview(aunt, file_of(owner))
    assert preview.texts("[selected]") == ["Our Bo", "Our Cy"]
    assert "played each other" in problem(preview.add(Ann="Our Bo"))
    assert preview.texts("[selected]") == ["Our Bo", "Our Bo", "Our Cy"]
    preview.add(Ann="Our Annie", Cy="A new player, Cy 2")
    assert column(aunt, game, "name") == ["Annie", "Bo", "Cy 2"]
    played(owner, [7, 8, 9], players=["Ann", "Bo", "Cy"])
    assert Preview(aunt, file_of(owner)).texts("select") == []


@pytest.mark.parametrize(
    ("answer", "kept"), [("ours", [[3, 9]]), ("theirs", [[7, 4]]), ("both", [[3, 9], [7, 4]])]
)
def test_a_game_changed_on_both_sides_is_marked_and_waits_for_an_answer(owner, aunt, answer, kept):
    game = played(owner, [3, 4])
    Preview(aunt, file_of(owner)).add()
    correct(owner, game, 7)
    correct(aunt, game, 9, seat=2)
    preview = Preview(aunt, {"pasted": link_of(owner, game)})
    assert preview.texts(".differences tbody tr") == ["Hole 1, Ann 3 7", "Hole 1, Bo 9 4"]
    assert [each.split()[0] for each in preview.texts("mark")] == [*"3939", *"7474"]
    before = everything_stored()
    assert "Nothing is added" in preview.add().text
    assert everything_stored() == before
    assert preview.add(answer).status_code == 303
    games = aunt.get("/files/archive.json").json["games"]
    assert sorted([seat["hands"][0] for seat in each["seats"]] for each in games) == kept
    assert Preview(aunt, file_of(owner)).heading == "Nothing new"


def test_copies_that_changed_one_game_are_undone_latest_first(group, owner, aunt):
    game = played(owner, [5, 6])
    Preview(aunt, file_of(owner)).add()
    for hand, old, new in ((15, "Bo", "Bob"), (25, "Bob", "Robert")):
        correct(owner, game, hand)
        rename_player(group, id_of(group, old), new)
        Preview(aunt, file_of(owner)).add()
    later, earlier, _ = re.findall(r'href="(/files/imports/\d+/undo)"', aunt.text("/files"))
    assert f'href="{later}"' in aunt.text(earlier)
    assert aunt.post(earlier).status_code == 409
    for undo, hand, name in ((later, 15, "Bob"), (earlier, 5, "Bo")):
        assert "1 game back as it was before this import" in aunt.text(undo)
        aunt.post(undo)
        assert column(aunt, game, "total") == [hand, 6]
        assert column(aunt, game, "name") == ["Ann", name]


def test_many_questions_come_ten_at_a_time(owner, aunt):
    games = [played(owner, [1, 2]) for _ in range(11)]
    Preview(aunt, file_of(owner)).add()
    for game in games:
        correct(owner, game, 3)
        correct(aunt, game, 4)
    preview = Preview(aunt, file_of(owner))
    assert preview.add("theirs").status_code == 200
    assert len(preview.texts("fieldset")) == 1
    assert preview.add("ours").status_code == 303
    assert [column(aunt, game, "total")[0] for game in games] == [3] * 10 + [4]


def test_an_archive_given_to_the_spreadsheets_form_comes_to_this_page(owner, aunt):
    played(owner, [1, 2])
    assert Preview(aunt, file_of(owner), to="/files/import").address.startswith("/add/")


def test_what_is_not_a_whole_copy_gets_a_sentence_and_stays_in_its_box(owner):
    link = link_of(owner, played(owner, [1, 2]))
    for pasted, said in [
        (link[:-30], "cut short"),
        ("Hole,Ann\n1,4", "has no game in it"),
        (owner.text("/files/archive.json")[:100], "cut short"),
    ]:
        reply = owner.post("/add", {"pasted": pasted}, follow_redirects=True)
        assert said in problem(reply)
        assert BeautifulSoup(reply.text, "html.parser").textarea.text.strip() == pasted.strip()


def test_a_link_with_any_value_swapped_is_shown_or_refused(owner, aunt):
    game = played(owner, ["7 2 K / 7 3 A", 9], holes=2)
    Preview(aunt, file_of(owner)).add()
    correct(aunt, game, 1)
    text = json.dumps(json.loads(game_link.unpack(link_of(owner, game))) | {"rules": "RULES"})
    rules = json.dumps(owner.get("/files/archive.json").json["rules"])
    values = list(re.finditer(r'(?<=[ \[])("[^"]*"|\d+|false)(?!:)', text))
    odd = ["null", "-1", "0", "2", "1e99", "true", "[]", '""', '"<script>"', '"\\ud800"', '"Bo"']
    chance, statuses = random.Random(4), set()
    for _ in range(80):
        value = chance.choice(values)
        swapped = text[: value.start()] + chance.choice(odd) + text[value.end() :]
        link = game_link.pack(swapped.replace('"RULES"', rules).encode())
        reply = aunt.post("/add", {"pasted": link}, follow_redirects=True)
        statuses.add(reply.status_code)
        assert "<script>" not in reply.text
    assert statuses == {200, 422}
    assert column(aunt, game, "scores")[0][0] == 1
