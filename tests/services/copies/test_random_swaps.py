"""Several installations play, correct, delete, rename, merge, restore and swap copies at random.

Beside the real code, each installation keeps a plain record of every edit that it has heard of,
and of every state that its games have had. That record says what a copy may do without asking.
`SWAP_SEEDS=200` makes the test run longer.
"""

import copy
import os
import secrets
import shutil
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import count, permutations
from random import Random
from uuid import UUID

import pytest

from scorekeeper.app import create_app
from scorekeeper.engine import InputError, rules_from_data
from scorekeeper.engine.stats.periods import Season
from scorekeeper.services.access.groups import find_group
from scorekeeper.services.copies import games as game_plans
from scorekeeper.services.copies import plans
from scorekeeper.services.copies.games import Answer
from scorekeeper.services.copies.outgoing import archive_of_group
from scorekeeper.services.files.undoing_imports import undo_import
from scorekeeper.services.history import seasons
from scorekeeper.services.play import game_settings, hands, house_rules, merging, roster, seating
from scorekeeper.services.play.changing import Write
from scorekeeper.settings import Settings
from scorekeeper.store import history, models, results, saving, versions
from scorekeeper.store.database import db, disconnect, sqlite_file, writing
from scorekeeper.store.facts import FactKind
from scorekeeper.store.players import players_ever
from tests.copies import planned, seen_in, take
from tests.recount import all_games, assert_equal_to_a_recount
from tests.speed import COMPILED_STATEMENTS
from tests.support import close, play

SEEDS = int(os.environ.get("SWAP_SEEDS", "2"))
FAMILY = ["Ann", "Bo", "Cy", "Di", "Ed"]
STEPS, NOON = 60, datetime(2026, 3, 14, 12)


def state_of(stored):
    """Sums up a game, without who sits where, since merges and matches change that."""
    facts = stored.facts.items()
    ignored = FactKind.SEAT, FactKind.HOUSE_RULES
    return frozenset((k, str(v)) for k, v in facts if v is not None and k.kind not in ignored)


class Installation:
    """`edits` and `states` hold, by a game's id, all that has led to the game as it is here."""

    def __init__(self, folder, chance, numbers):
        self.app, self.chance, self.numbers = create_app(Settings(folder)), chance, numbers
        self.edits, self.states, self.backup = {}, {}, None
        with self.opened(), writing():
            db.engine.update_execution_options(compiled_cache=COMPILED_STATEMENTS)
            roster.players_named(self.group, FAMILY)

    @contextmanager
    def opened(self):
        with self.app.app_context():
            self.group = find_group()
            yield

    def note_edit(self, stored):
        self.edits.setdefault(stored.uuid, set()).add(next(self.numbers))
        self.states.setdefault(stored.uuid, set()).add(state_of(stored))

    def some(self, things):
        if not (things := list(things)):
            raise InputError("There is nothing to choose from.")
        return self.chance.choice(things)

    def some_game(self):
        return self.some(each for each in all_games().values() if not each.deleted)

    def some_player(self):
        return self.some(roster.players_by_id(self.group).values())

    def start(self):
        names = [each.name for each in roster.players_by_id(self.group).values()]
        names = self.chance.sample(names, min(2, len(names)))
        rules = self.chance.choice([None, *house_rules.saved_rules(self.group).values()])
        rows = [[self.chance.randrange(30) for _ in names]]
        day = date(2026, 3, self.chance.choice([14, 15]))
        self.note_edit(
            play(self.group, rows, names, rules, self.chance.choice([1, 2]), played_on=day)
        )

    def score(self):
        stored = self.some_game()
        hole, seat = self.chance.randint(1, stored.game.holes), self.some(stored.game.seats).number
        hand, write = 100 + next(self.numbers), Write(revision=stored.revision)
        self.note_edit(hands.record_hand(self.group, stored.uuid, hole, seat, hand, write=write))

    def delete_or_bring_back(self):
        stored = self.some(all_games().values())
        deleted = not stored.deleted
        self.note_edit(game_settings.set_deleted(self.group, stored.uuid, deleted=deleted))

    def give_seat_away(self):
        stored, name = self.some_game(), self.some_player().name
        after = seating.change_seat(self.group, stored.uuid, 1, name, 0)
        if after.revision > stored.revision:
            self.note_edit(after)

    def rename(self):
        roster.rename_player(self.group, self.some_player().id, f"Name{next(self.numbers)}")

    def hide_or_show(self):
        player = self.some_player()
        roster.set_hidden(self.group, player.id, hidden=not player.hidden)

    def merge(self):
        merging.merge_players(self.group, self.some_player().id, self.some_player().id)

    def unmerge(self):
        merged = (each for each in players_ever(self.group).values() if each.merged_into)
        merging.unmerge_player(self.group, self.some(p.id for p in merged if not p.matched))

    def edit_rules(self):
        said = {"base": "six", "name": self.some(["Cabin", "Lake"]), "notes": self.some("ab")}
        held = self.some([None, *house_rules.saved_rules(self.group)])
        if held and self.chance.random() < 0.3:
            house_rules.delete_rules(self.group, held)
        else:
            house_rules.save_rules(self.group, rules_from_data(said), held)

    def edit_season(self):
        season = Season("Spring", date(2026, 3, 1), date(2026, 3, self.some([14, 31])))
        seasons.save_season(self.group, season, self.some([None, *seasons.all_seasons(self.group)]))

    def back_up_or_restore(self):
        disconnect()
        if self.backup is None:
            self.backup = sqlite_file().read_bytes(), copy.deepcopy((self.edits, self.states))
        else:
            data, (self.edits, self.states) = self.backup
            sqlite_file().write_bytes(data)
            self.backup = None

    def make_copy(self):
        with self.opened():
            return archive_of_group(self.group), copy.deepcopy((self.edits, self.states))

    def take_and_undo(self, archive, answer):
        seen = seen_in(self.group)
        if import_id := take(self.group, archive, None, answer)[1]:
            left, undone = undo_import(self.group, import_id).left, seen_in(self.group)
            # A season or house rules that came with the copy stay, if one of our games has them.
            if "season" in left or "house rules" in left:
                undone["saved"] = seen["saved"]
            assert undone == seen, "The undo did not put everything back."

    def receive(self, sent, answer):
        """Takes a copy, checks the result against the records, and says if it did anything."""
        archive, (edits, states) = sent
        before, seen = all_games(), seen_in(self.group)
        if self.chance.random() < 0.2:
            self.take_and_undo(archive, answer)
        plan, _ = take(self.group, archive, None, answer)
        after = all_games()
        asked = {each.ours.uuid for each in plan.questions}
        heard_of = {*map(state_of, after.values())}.union(*states.values())
        heard_of |= {state_of(before[uuid]) for uuid in asked}
        for uuid, theirs in edits.items():
            ours = self.edits.get(uuid, set())
            if sum(each[:24] == uuid[:24] for each in after) > 1:
                # It was found to be two games, so the records under its id may be of either.
                assert uuid not in before or state_of(before[uuid]) in heard_of, (
                    "Ours was lost unasked."
                )
            elif uuid in asked:
                is_about_seats = state_of(before[uuid]) in states[uuid]
                assert is_about_seats or not (ours <= theirs or theirs <= ours), "A false question."
            elif uuid in before and state_of(after[uuid]) != state_of(before[uuid]):
                assert state_of(before[uuid]) in states[uuid], "Ours was lost unasked."
                assert not theirs <= ours, "An older copy changed a game."
            elif uuid in before:
                assert plan_state(plan, uuid) in self.states[uuid], "Theirs was lost unasked."
            if answer or uuid not in asked:
                self.edits[uuid] = ours | theirs
                self.states[uuid] = self.states.get(uuid, set()) | states[uuid]
        for uuid in (asked if answer else set()) | (after.keys() - self.edits.keys()):
            self.note_edit(after[uuid])
        for uuid, stored in after.items():
            self.states[uuid].add(state_of(stored))
        seen_after = seen_in(self.group)
        repeat, _ = take(self.group, archive)
        assert seen_in(self.group) == seen_after, "A repeat changed something."
        assert not (answer and repeat.questions), "An answered question was asked again."
        return seen_after != seen or bool(asked)


def plan_state(plan, uuid):
    """Gives the state that a game has in the copy."""
    [theirs] = (each for each in plan.theirs if each.uuid == uuid)
    return state_of(replace(all_games()[uuid], facts=game_plans.facts_in(theirs, theirs.seated)))


ACTIONS = {
    Installation.start: 5,
    Installation.score: 8,
    Installation.delete_or_bring_back: 2,
    Installation.give_seat_away: 1,
    Installation.rename: 2,
    Installation.hide_or_show: 1,
    Installation.merge: 1,
    Installation.unmerge: 1,
    Installation.edit_rules: 2,
    Installation.edit_season: 1,
    Installation.back_up_or_restore: 3,
}


def figures(group):
    """Gives each player's wins and losses in order, which streaks and records depend on."""
    players = roster.players_by_id(group).values()
    return {each.name: history.wins_and_losses(history.Scope(group, each.id)) for each in players}


@pytest.fixture
def run(migrated_folder, tmp_path, monkeypatch):
    made = []

    def run(seed, actions=ACTIONS):
        chance, numbers, copies = Random(seed), count(1), []
        # Ids and the clock break ties, so they are seeded too. The clock jumps about.
        # They have their own generator, so that code which makes one more id gets the same story.
        ties = Random(f"ties {seed}")
        monkeypatch.setattr(results, "now", lambda: NOON + timedelta(hours=ties.random()))
        monkeypatch.setattr(secrets, "token_hex", lambda size=32: ties.randbytes(size).hex())
        monkeypatch.setattr(secrets, "randbelow", ties.randrange)
        monkeypatch.setattr(models, "uuid4", lambda: UUID(bytes=ties.randbytes(16)))
        folders = (shutil.copytree(migrated_folder, tmp_path / f"{seed}-{n}") for n in range(3))
        phones = [Installation(folder, chance, numbers) for folder in folders]
        made.extend(phones)
        for _ in range(STEPS):
            phone = chance.choice(phones)
            if chance.random() < 0.3:
                # Copies are kept, and may arrive late, twice, or at the phone that made them.
                copies.append(chance.choice(phones).make_copy())
                with phone.opened():
                    sent = chance.choice([copies[-1], chance.choice(copies)])
                    phone.receive(sent, chance.choice([None, *Answer]))
            else:
                [action] = chance.choices(list(actions), list(actions.values()))
                with phone.opened(), suppress(InputError):
                    action(phone)
        return converge(phones, chance)

    yield run
    for phone in made:
        close(phone.app)


def converge(phones, chance):
    """Passes copies round until none changes anything, and gives what everyone then has."""
    for _ in range(6):
        # Everyone posts a copy at once, as in a family's chat.
        is_settled, posted = True, {phone: phone.make_copy() for phone in phones}
        for source, target in permutations(phones, 2):
            # Questions are answered in turn, since answers that differ could cross for ever.
            with target.opened():
                is_asked = bool(planned(target.group, posted[source][0]).questions)
            sent = source.make_copy() if is_asked else posted[source]
            with target.opened():
                is_settled &= not target.receive(sent, chance.choice(list(Answer)))
        if is_settled:
            break
    assert is_settled, "The copies never settle."
    ends = []
    for phone in phones:
        with phone.opened():
            ends.append(seen_in(phone.group) | {"figures": figures(phone.group)})
            assert_equal_to_a_recount()
    for part, first in ends[0].items():
        assert first == ends[1][part] == ends[2][part], f"The installations differ in their {part}."
    return ends[0]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_installations_converge_and_lose_nothing_unasked(run, seed):
    assert run(seed)["games"]


@pytest.mark.parametrize("seed", range(SEEDS // 2))
def test_five_people_stay_five_however_their_phones_meet(run, seed):
    actions = {Installation.start: 1, Installation.back_up_or_restore: 4}
    assert sorted(run(seed, actions)["players"]) == FAMILY


def _by_length(version, than):
    return len(version) > len(than)


FAULTS = {
    "the longer past is taken for the newer": (versions, "is_newer", _by_length),
    "an answer leaves no trace": (versions, "settled", lambda chosen, rejected: chosen),
    "a restored backup repeats its steps": (
        saving,
        "_line_to_continue",
        lambda stored: f"{stored.id}",
    ),
    "a rename does not travel": (plans, "join_players", lambda ours, theirs: theirs | ours),
    "each side keeps its own order": (plans, "with_version", lambda it: replace(it, started=0)),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_caught(run, monkeypatch, fault):
    monkeypatch.setattr(*FAULTS[fault])
    with pytest.raises(AssertionError, match=r"unasked|question|older copy|differ|settle|repeat"):
        list(map(run, range(10)))
