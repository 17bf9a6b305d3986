"""Handles rows of house rules and of seasons, which are copied and merged in the same way.

A row's `identity` is its id in copies. It is a digest of what the row first held. So if two
installations each save the same rules, a merge sees that they are the same without asking.
"""

from sqlalchemy import select

from scorekeeper.engine import Rules
from scorekeeper.engine.names import name_key
from scorekeeper.engine.stats.periods import Season
from scorekeeper.store.database import db
from scorekeeper.store.facts import rules_from_json, rules_to_json
from scorekeeper.store.history_models import SeasonRow
from scorekeeper.store.models import HouseRules, new_identity
from scorekeeper.store.versions import after_edit, digest, line_of_contents

SavedRow = HouseRules | SeasonRow


def saved_rows(model: type[SavedRow], group_id: int) -> list[SavedRow]:
    """Lists the group's house rules or seasons, deleted ones too."""
    return list(db.session.scalars(select(model).filter_by(group_id=group_id).order_by(model.id)))


def value_of(row: SavedRow) -> Rules | Season:
    return rules_from_json(row.rules) if isinstance(row, HouseRules) else season_of(row)


def season_of(row: SeasonRow) -> Season:
    return Season(row.name, row.first_day, row.last_day, row.fewest_games)


def columns_of(value: Rules | Season) -> dict[str, object]:
    names = {"name": value.name, "name_key": name_key(value.name)}
    if isinstance(value, Rules):
        return {**names, "rules": rules_to_json(value)}
    days = {"first_day": value.first, "last_day": value.last}
    return {**names, **days, "fewest_games": value.fewest_games}


def as_text(value: Rules | Season) -> str:
    """Gives the text from which identities are digested.

    It must not change for what is stored already, so a season's unset fields are left out.
    """
    if isinstance(value, Rules):
        return rules_to_json(value)
    return " ".join(str(field) for field in value if field is not None)


def first_identity(value: Rules | Season) -> tuple[str, str]:
    """Gives the identity and the version of something that is first saved with these contents."""
    return digest(as_text(value)), after_edit(line=line_of_contents(as_text(value)))


def note_edit(row: SavedRow) -> None:
    """Gives a new row its identity, and a changed row its next version. Call it before a flush."""
    if row.version is None:
        identity, row.version = first_identity(value_of(row))
        taken = {each.identity for each in saved_rows(type(row), row.group_id)}
        row.identity = new_identity() if identity in taken else identity
    elif db.session.is_modified(row):
        row.version = after_edit(row.version)
