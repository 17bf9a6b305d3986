"""The editor of house rules, as a plain form."""

import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from werkzeug.datastructures import MultiDict

from scorekeeper.engine import PRESETS, Card, preset, rules_from_data, scoring_key
from scorekeeper.engine.rules_validation import GOING_OUT_KEYS, KEYS
from scorekeeper.services.play.house_rules import delete_rules, save_rules, saved_rules
from scorekeeper.web.rules.forms import HouseRulesForm
from tests.strategies import cases
from tests.web.pages import column, fill


class Page(HTMLParser):
    """`fields` are what a browser would send; `hidden` are the ids of what it would not show."""

    def __init__(self, html):
        super().__init__()
        self.html, self.fields, self.hidden, self.open = html, {}, set(), None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if "hidden" in attrs:
            self.hidden.add(attrs.get("id"))
        if tag == "input":
            values = self.fields.setdefault(attrs["name"], [])
            if attrs.get("type") not in ("radio", "checkbox") or "checked" in attrs:
                values.append(attrs["value"])
        elif tag in ("select", "textarea"):
            self.open = self.fields.setdefault(attrs["name"], [])
        elif tag == "option" and "selected" in attrs:
            self.open.append(attrs["value"])

    def handle_data(self, data):
        if self.lasttag == "textarea" and self.open is not None:
            self.open.append(data.replace("\n", "\r\n"))

    def handle_endtag(self, tag):
        if tag == "textarea":
            self.open = None

    @property
    def score(self):
        return re.search("Score <b>(.*?)</b>", self.html)[1]


def send(client, answers, path="/rules/new?from=six", page=None):
    page = page or Page(client.text(path))
    return client.post(path.partition("?")[0], page.fields | answers)


def tried(client, answers, **where):
    return Page(send(client, answers | {"try": ""}, **where).text)


def test_every_key_of_a_rules_file_is_asked():
    asked = HouseRulesForm(preset("six")).questions
    assert {key.partition(".")[0] for key in asked} >= set(KEYS) - {"base"}
    assert asked.keys() >= {f"going_out.{key}" for key in GOING_OUT_KEYS}


def test_a_preset_saved_with_no_answer_changed_is_that_preset(group, owner):
    for key, rules in PRESETS.items():
        assert send(owner, {"name": f"Our {key}"}, f"/rules/new?from={key}").status_code == 303
        assert replace(rules, name=f"Our {key}") in saved_rules(group).values()


def test_any_rules_come_through_the_editor_unchanged(group, owner):
    rules_id = None
    for _, rules in cases(30, name="Ours"):
        rules_id = save_rules(group, rules, rules_id)
        assert send(owner, {}, f"/rules/{rules_id}/edit").status_code == 303
        after = saved_rules(group)[rules_id]
        assert after == rules if rules.grid else scoring_key(after) == scoring_key(rules)


@pytest.mark.parametrize(
    ("answers", "settings"),
    [
        ({"values.2": "-2", "values.joker": ""}, {"values": {"2": -2}, "deck": {"joker": 0}}),
        ({"values.K": "other", "values.K.other": " − 7"}, {"values": {"K": -7}}),
        ({"values.K.other": "nonsense that is not chosen"}, {}),
        ({"beaten": "double", "going_out.add": "5"}, {"going_out": {"times": 2}}),
        ({"beaten": "other", "going_out.add": "5"}, {"going_out": {"add": 5}}),
        ({"ending": "100"}, {"ends_at": 100}),
        ({"ticked.matches": []}, {"matches": []}),
        ({"own.0": "KH", "own.0.worth": "-1", "own.1": "13"}, {"values": {"KH": -1, "13": 0}}),
        ({"pair_bonus.2": "-10", "pair_bonus.4": "-20"}, {"pair_bonus": {2: -10}}),
        ({"ticked.wild": ["2"], "ticked.matches": ["pair"]}, {"matches": ["pair"]}),
        (
            {"ticked.wild": ["2", "3"], "match_values.3": "-1", "deck.3": "0"},
            {"wild": ["2"], "deck": {"3": 0}},
        ),
        ({"rows": "4", "columns": "4", "match_once": "True"}, {"rows": 4, "columns": 4}),
        ({"grid": "False", "values.3": "x"}, {"grid": False}),
    ],
)
def test_answers_become_rules_and_those_that_no_longer_apply_are_let_go(
    group, owner, answers, settings
):
    response = send(owner, answers)
    assert response.location == "/rules/house?key=Our+rules"
    meant = rules_from_data({"base": "six", "name": "Our rules", **settings})
    assert list(saved_rules(group).values()) == [meant]


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"values.2": "other", "values.2.other": "two"}, "“What are twos worth?” needs a whole"),
        ({"values.9": "100"}, "from −99 to 99, not “100”"),
        ({"name": " "}, "These rules need a name."),
        ({"name": "\u2800"}, "that can be seen"),
        ({"name": "Skyjo"}, "Choose another name."),
        ({"own.0": "KH", "own.1": "KH"}, "listed twice"),
    ],
)
def test_a_wrong_answer_gets_its_cause_and_every_answer_stays(group, owner, answers, cause):
    answers = answers | {"values.J": "11", "notes": "Kept"}
    response = send(owner, answers)
    assert (response.status_code, saved_rules(group)) == (422, {})
    assert cause in response.text
    assert 'aria-invalid="true"' in response.text
    fields = Page(response.text).fields
    assert {key: fields[key][0] for key in answers} == answers


def test_trying_answers_scores_the_sample_and_saves_nothing(group, owner):
    assert tried(owner, {}).score == "10"
    assert tried(owner, {"values.2": "-2"}).score == "6"
    assert tried(owner, {"values.9": "nine"}).score == "?"
    assert saved_rules(group) == {}


def test_the_sample_follows_the_rules_until_it_is_changed_and_then_stays_while_it_fits(owner):
    assert "QS" in tried(owner, {"values.QS": "25"}).fields["sample"]
    own = {"sample": ["3", "4", "5", "6", "8", "*"]}
    assert tried(owner, own | {"values.QS": "25"}).score == "24"
    assert tried(owner, own | {"values.joker": ""}).fields["sample"][:5] == own["sample"][:5]
    assert len(tried(owner, own | {"columns": "4"}).fields["sample"]) == 8


def test_only_questions_that_apply_are_shown(owner):
    assert {"ask-pair_bonus.4", "ask-going_out.add", "ask-own.1"} <= tried(owner, {}).hidden
    hidden = tried(owner, {"columns": "4", "beaten": "other", "own.0": "KH"}).hidden
    assert hidden.isdisjoint({"ask-pair_bonus.4", "ask-going_out.add", "ask-own.1"})


def test_a_copy_has_a_name_of_its_own(group, owner):
    rules = rules_from_data({"base": "nine", "name": "Cabin", "wild": ["joker"]})
    save_rules(group, rules)
    send(owner, {}, "/rules/new?from=Cabin")
    assert list(saved_rules(group).values()) == [rules, replace(rules, name="Cabin 2")]


def test_rules_made_during_a_game_are_offered_to_that_game(owner):
    game = owner.start(holes=2, **{"with": ["under-score"]})
    fill(owner, game, ["7 2 K / 7 3 A", 4])
    picker = f"/games/{game}/change-rules"
    page = Page(owner.text(re.search('href="([^"]+)">We count differently', owner.text(picker))[1]))
    action = re.search('class="rules-editor" method="post" action="([^"]+)"', page.html)[1]
    saved = owner.post(action, page.fields | {"values.K": "10", "beaten": "nothing"})
    owner.post(saved.location, Page(owner.text(saved.location)).fields | {"sure": "yes"})
    # With Under Score still ticked, the hole would wait to hear who went out.
    assert column(owner, game, "total") == [16, 4]


def test_rules_whose_game_has_been_deleted_meanwhile_are_saved_and_shown(owner):
    game = owner.start()
    path = f"/rules/new?game={game}"
    fields = Page(owner.text(path)).fields
    owner.post(f"/games/{game}/delete")
    assert "Back to the game" not in owner.post(path, fields | {"try": ""}).text
    assert owner.post(path, fields).location == "/rules/house?key=Our+rules"


def test_a_game_keeps_its_own_rules_chosen_if_the_offered_ones_are_gone(owner):
    game = owner.start(rules="four")
    assert Page(owner.text(f"/games/{game}/change-rules?rules=Gone")).fields["rules"] == ["four"]


def test_answers_are_not_lost_when_someone_deletes_the_rules_meanwhile(group, owner):
    rules_id = save_rules(group, replace(preset("six"), name="Cabin"))
    path = f"/rules/{rules_id}/edit"
    page = Page(owner.text(path))
    delete_rules(group, rules_id)
    send(owner, {"decks": "2"}, path, page)
    assert [(rules.name, rules.decks) for rules in saved_rules(group).values()] == [("Cabin", 2)]


@pytest.mark.parametrize(
    ("answer", "kings"), [("correct", {"Cabin": 13}), ("another", {"Cabin": 13, "Our rules": 10})]
)
def test_saving_other_answers_after_back_asks_what_they_are(group, owner, answer, kings):
    page = Page(owner.text("/rules/new?from=six"))
    for _ in range(2):
        assert send(owner, {"values.K": "10"}, page=page).status_code == 303
    first = saved_rules(group)
    asked = send(owner, {"values.K": "13", "name": "Cabin"}, page=page)
    assert (asked.status_code, saved_rules(group)) == (409, first)
    button = {answer: re.search(f'name="{answer}" value="([^"]+)"', asked.text)[1]}
    for _ in range(2):
        assert send(owner, button, page=Page(asked.text)).status_code == 303
    assert {each.name: each.value(Card("K")) for each in saved_rules(group).values()} == kings


def test_two_people_who_edit_the_same_rules_lose_nothing_unseen(group, owner, client_for):
    rules_id = save_rules(group, replace(preset("six"), name="Cabin"))
    path = f"/rules/{rules_id}/edit"
    page = Page(owner.text(path))
    send(client_for("scorer"), {"values.K": "13", "values.J": "0", "decks": "2"}, path)
    theirs = saved_rules(group)
    refused = send(owner, {"values.2": "-2", "values.J": "11", "notes": "Mine"}, path, page)
    assert (refused.status_code, saved_rules(group)) == (409, theirs)
    assert re.findall("<li><a [^>]*>(.*?)</a> <b>(.*?)</b>(.*?)</li>", refused.text) == [
        ("What are kings worth?", "13", ""),
        ("What are jacks worth?", "0", " (your answer replaces this)"),
        ("How many decks?", "2", ""),
    ]
    assert send(owner, {}, path, Page(refused.text)).status_code == 303
    both = {"values": {"K": 13, "J": 11, "2": -2}, "decks": 2, "notes": "Mine"}
    assert saved_rules(group)[rules_id] == rules_from_data({"base": "six", "name": "Cabin", **both})


def test_any_rules_that_nobody_touched_have_no_changed_answers(group, owner):
    rules_id = None
    for _, rules in cases(15, name="Ours"):
        rules_id = save_rules(group, rules, rules_id)
        sent = MultiDict(Page(owner.text(f"/rules/{rules_id}/edit")).fields)
        assert HouseRulesForm(rules, sent).changes_from(rules) == {}
