"""All that is removed waits on one page, and two taps at once do what one does."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from io import BytesIO
from threading import Barrier

import pytest

from scorekeeper.engine import preset
from scorekeeper.engine.stats.periods import Season
from scorekeeper.services.history import deleted
from scorekeeper.services.history.seasons import all_seasons, delete_season, save_season
from scorekeeper.services.play import roster
from scorekeeper.services.play.game_settings import set_deleted
from scorekeeper.services.play.house_rules import delete_rules, save_rules, saved_rules
from scorekeeper.store.imports import past_imports
from scorekeeper.web.setup.form_ids import new_id
from tests.history import game, id_of, store
from tests.recount import all_games
from tests.routes import furnish
from tests.support import play

CABIN = replace(preset("six"), name="Cabin")
WINTER = Season("Winter", date(2026, 1, 1), date(2026, 3, 31))


def offered(client, page="/deleted"):
    return re.findall(r'<form method="post" action="([^"]+)"', client.text(page))


def kept(group):
    games = {uuid: (stored.game, stored.deleted) for uuid, stored in all_games().items()}
    # An import that is brought back gets a new date.
    imports = [each._replace(at=None) for each in past_imports(group)]
    return games, saved_rules(group), all_seasons(group), imports


@pytest.fixture
def tap_twice(client_for):
    """Sends a form from two browsers at once. Gives the address and message that both get."""

    def send(client, path, fields, both_ready):
        files = {k: (BytesIO(v), "a.toml") for k, v in fields.items() if isinstance(v, bytes)}
        form = fields | files | {"csrf_token": client.csrf_token()}
        both_ready.wait()
        reply = client.send("POST", path, data=form, headers={"Accept": "text/html"})
        assert reply.status_code == 303, reply.text
        with client.browser.session_transaction() as session:
            return reply.location, [message for _, message in session.get("_flashes", [])]

    def tap(path, **fields):
        sent = path, fields | {"form_id": new_id()}, Barrier(2)
        with ThreadPoolExecutor() as pool:
            taps = [pool.submit(send, client_for("owner"), *sent) for _ in range(2)]
        first, second = (each.result() for each in taps)
        assert first == second
        return first

    return tap


@pytest.mark.both_databases
def test_each_kind_is_removed_and_brought_back_by_two_taps(group, owner, client_for, tap_twice):
    ids = furnish(group)
    store(group, game(Quill=[1]))
    before = kept(group)
    quill = id_of(group, "Quill")
    tap_twice(f"/rules/{ids['rules_id']}/delete")
    tap_twice(f"/seasons/{ids['season_id']}/delete")
    tap_twice(f"/players/{quill}/merge?into={ids['player_id']}")
    tap_twice(f"/files/imports/{ids['import_id']}/undo")
    set_deleted(group, ids["game_id"], deleted=True)
    ways_back = [
        f"/games/{ids['game_id']}/restore",
        f"/files/imports/{ids['import_id']}/restore",
        f"/players/{quill}/unmerge",
        f"/seasons/{ids['season_id']}/restore",
        f"/rules/{ids['rules_id']}/restore",
    ]
    assert offered(owner) == ways_back
    assert offered(client_for("scorer")) == ways_back[3:]
    assert (saved_rules(group), all_seasons(group), past_imports(group)) == ({}, {}, [])
    assert owner.get(f"/players/{quill}/change").location == f"/players/{ids['player_id']}"
    for address in ways_back:
        tap_twice(address)
    assert offered(owner) == []
    assert kept(group) == before


@pytest.mark.both_databases
def test_two_taps_make_or_change_a_thing_once(group, owner, tap_twice):
    ann = play(group, [[5, 6]]).player_id(1)
    tap_twice(f"/players/{ann}/rename", name="Anna")
    tap_twice(f"/players/{ann}/hide")
    assert roster.players_by_id(group)[ann] == roster.KnownPlayer(ann, "Anna", True)
    tap_twice("/seasons", name="Winter", first="2026-01-01", last="2026-03-31")
    assert list(all_seasons(group).values()) == [WINTER]
    tap_twice("/rules/upload", file=b'base = "six"\nname = "Cabin"')
    assert list(saved_rules(group).values()) == [CABIN]
    preview, _ = tap_twice("/files/import", pasted="Hole,Hal,Ivy\n1,4,5\n2,6,3")
    fields = dict(re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', owner.text(preview)))
    saved = tap_twice(preview, **fields, save="")
    assert saved == ("/files", ["Imported 1 game from Pasted cells."])
    assert len(past_imports(group)) == 1


def test_a_name_that_was_taken_meanwhile_gets_a_number_and_the_page_says_so(group, owner):
    delete_rules(group, save_rules(group, CABIN))
    delete_season(group, save_season(group, WINTER))
    save_rules(group, replace(CABIN, notes="Newer"))
    save_season(group, WINTER._replace(last=date(2026, 2, 1)))
    promised = re.findall("so it will be “<bdi>(.*?)</bdi>”", owner.text("/deleted"))
    assert promised == ["Winter 2", "Cabin 2"]
    for address in offered(owner):
        owner.post(address)
    assert replace(CABIN, name="Cabin 2") in saved_rules(group).values()
    assert WINTER._replace(name="Winter 2") in all_seasons(group).values()


def test_the_oldest_deleted_game_can_be_reached(group, owner):
    games = store(group, *[game(Ann=[1])] * (2 * deleted.PAGE_SIZE + 1))
    for stored in games:
        set_deleted(group, stored.uuid, deleted=True)
    pages = ["/deleted"]
    while older := re.search(r'href="([^"]+)">Older', owner.text(pages[-1])):
        pages.append(older[1])
    reached = [address for page in pages for address in offered(owner, page)]
    assert reached == [f"/games/{stored.uuid}/restore" for stored in reversed(games)]
