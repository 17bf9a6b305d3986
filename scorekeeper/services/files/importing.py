"""Runs an import. Its games are scored first, and then all is stored in one transaction."""

from collections.abc import Mapping
from dataclasses import asdict

from scorekeeper.engine import InputError
from scorekeeper.engine.names import name_key
from scorekeeper.exchange.reading import joined_key, new_to
from scorekeeper.services.errors import BusyError
from scorekeeper.services.files.import_plans import Plan, held_marks
from scorekeeper.services.files.import_records import new_import, undoable
from scorekeeper.services.files.repeats import Correction, corrected
from scorekeeper.services.play.changing import store_edits
from scorekeeper.services.play.roster import players_named
from scorekeeper.store.database import db, writing
from scorekeeper.store.facts import FactKind, Key, facts_of
from scorekeeper.store.imports import write_id_of
from scorekeeper.store.loading import load_game
from scorekeeper.store.models import GameRow, Import
from scorekeeper.store.saving import NewGame, insert_games


def run_import(group_id: int, name: str, plan: Plan, sent_form: str | None = None) -> int | None:
    """Adds the plan's new games and makes its corrections. Gives the import's id, if it did any.

    The caller must hold `file_job_lock`.
    """
    if plan.reading.questions:
        raise InputError(next(iter(plan.reading.questions.values())).text)
    if not plan.changes:
        return None
    games = [NewGame(each.game, uuid=each.uuid, import_key=each.key) for each in plan.new]
    with writing(group_id):
        # `file_job_lock` does not hold up another host, which may have been given the same file.
        if new_to(held_marks(group_id), plan.games).count(False) > plan.known_by_key:
            raise BusyError("Some of these games have just come in another import. Try again.")
        row = new_import(group_id, name, sent_form)
        row.choices = asdict(plan.reading.remembered) if plan.reading.is_spreadsheet else None
        with undoable(row, {each.uuid for each in plan.corrections}):
            seated = (seat.name for each in plan.changes for seat in each.game.seats)
            player_ids = {key: each.id for key, each in players_named(group_id, seated).items()}
            for correction in plan.corrections:
                _correct(row, correction, player_ids)
            insert_games(group_id, games, player_ids, row.id)
    return row.id


def _correct(row: Import, correction: Correction, player_ids: Mapping[str, int]) -> None:
    """Gives a stored game the file's contents."""
    stored = load_game(row.group_id, correction.uuid)
    if stored is None or stored.stamp != correction.stamp:
        raise BusyError("A game that this file corrects has just been changed. Try again.")
    game = corrected(stored.game, correction.found.game)
    seated = {seat.number: player_ids[name_key(seat.name)] for seat in game.seats}
    wanted = dict.fromkeys(stored.facts) | facts_of(game, seated)
    if game.rules == stored.game.rules:
        del wanted[Key(FactKind.RULES)]
        wanted.pop(Key(FactKind.HOUSE_RULES), None)
    store_edits(stored, wanted, write_id_of(row.id))
    game_row = db.session.get_one(GameRow, stored.id)
    game_row.import_key = joined_key(correction.found.key, stored.import_key)
