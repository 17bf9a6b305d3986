"""`scorekeeper import` merges an archive into the group, and prints what that does."""

import click

from scorekeeper.cli.import_report import game_json, print_games, print_outcome, print_players
from scorekeeper.cli.options import print_json
from scorekeeper.engine import InputError
from scorekeeper.engine.errors import quoted
from scorekeeper.engine.names import name_key
from scorekeeper.exchange.copies import CopiedGame, Copy, present, survivor
from scorekeeper.exchange.reading import TAKE
from scorekeeper.services.copies.games import Answer, GameQuestion
from scorekeeper.services.copies.news import differences
from scorekeeper.services.copies.plans import CopyPlan, plan_copy
from scorekeeper.services.files.import_plans import Choices
from scorekeeper.wording.basics import counted, listed, long_date

_OUTCOMES = {
    None: "The one here is kept; --take theirs, ours or both settles it",
    Answer.OURS: "The one here is kept",
    Answer.THEIRS: "The one in the file is taken",
    Answer.BOTH: "They become two games",
}
_DIFFERENCES_LISTED = 5


def plan_merge(group_id: int, copy: Copy, choices: Choices) -> CopyPlan:
    def answer_to(question: GameQuestion) -> Answer | None:
        taken = choices.answers.get(f"{TAKE}:{question.ours.uuid}", choices.answers.get(TAKE))
        return Answer(taken) if taken else None

    plan = plan_copy(group_id, copy, choices.same, answer_to, again=choices.again)
    _check_players(plan, choices)
    return plan


def _check_players(plan: CopyPlan, choices: Choices) -> None:
    """Refuses a --player that can have no effect."""
    in_file = {name_key(each.name): each.id for each in present(plan.their_lists.players)}
    strangers = {name_key(each.name) for each in plan.strangers}
    for written, wanted in choices.same.items():
        if (key := name_key(written)) not in in_file:
            raise InputError(f"--player names {quoted(written)}, who is not in the file.")
        if key not in strangers:
            player = plan.after.players[survivor(plan.after.players, in_file[key])]
            if name_key(player.name) != name_key(wanted):
                raise InputError(
                    f"{quoted(written)} is known here already, as {player.name}. "
                    "Leave out --player, and then rename or merge them under Players."
                )


def print_merge_json(plan: CopyPlan, import_id: int | None) -> None:
    games = (plan.games.with_new_names(each) for each in plan.theirs if not each.deleted)
    print_json(
        {
            "games": [game_json(each.game) for each in games],
            "warnings": _warnings(plan),
            "new_games": len(plan.added),
            "new_players": _players(plan, known=False),
            "import": import_id,
            "layouts": [],
            "changed": [
                {"id": each.after.uuid, "change": each.effect}
                for each in plan.changes
                if each.before
            ],
            "differing": [_differing_json(each) for each in plan.questions],
        }
    )


def _differing_json(question: GameQuestion) -> dict[str, object]:
    def side(copied: CopiedGame) -> dict[str, object]:
        return game_json(copied.game) | {"deleted": copied.deleted}

    return {
        "id": question.ours.uuid,
        "differences": [each._asdict() for each in differences(question.ours, question.theirs)],
        "ours": side(question.ours),
        "theirs": side(question.theirs),
        "taken": question.answer,
    }


def print_merge(plan: CopyPlan, import_id: int | None) -> None:
    print_games([each.after.game for each in plan.changes])
    print_players(_players(plan, known=True), _players(plan, known=False))
    for sentence in plan.news:
        click.echo(sentence)
    for warning in _warnings(plan):
        click.echo(f"Warning: {warning}", err=True)
    if plan.news and not plan.changes:
        games = "the changes above"
    else:
        games = plan.summary if plan.replaced else counted(len(plan.added), "game")
    print_outcome(games, import_id, is_anything=bool(plan.changes or plan.news))


def _players(plan: CopyPlan, *, known: bool) -> list[str]:
    """Lists the players whom the copy's new names become: those here already, or the new ones."""
    return list(dict.fromkeys(each.player for each in plan.strangers if each.known == known))


def _warnings(plan: CopyPlan) -> list[str]:
    warnings = []
    for question in plan.questions:
        game, found = question.ours.game, differences(question.ours, question.theirs)
        said = [f"{what}: {ours} here, and {theirs} in the file" for what, ours, theirs in found]
        shown = ". ".join(said[:_DIFFERENCES_LISTED])
        if len(said) > _DIFFERENCES_LISTED:
            shown += f", and {len(said) - _DIFFERENCES_LISTED} more"
        warnings.append(
            f"The game of {long_date(game.played_on)} ({listed(seat.name for seat in game.seats)}) "
            f"was changed on both sides. {shown}. "
            f"{_OUTCOMES[question.answer]}: {question.ours.uuid}."
        )
    return warnings
