"""`scorekeeper import` and `scorekeeper export`."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import click
from click.decorators import FC

from scorekeeper.cli.copies import plan_merge, print_merge, print_merge_json
from scorekeeper.cli.import_report import print_plan, print_plan_json, questions_text
from scorekeeper.cli.options import (
    as_json,
    in_group,
    installation,
    load_rules,
    print_json,
    whole_number,
)
from scorekeeper.engine import InputError, Rules
from scorekeeper.engine.errors import quoted
from scorekeeper.engine.names import name_key
from scorekeeper.exchange import limits
from scorekeeper.exchange.reading import (
    CELL,
    COLUMN,
    PLAY,
    ROWS,
    ROWS_OF,
    SKIP,
    TAKE,
    LayoutError,
)
from scorekeeper.exchange.spreadsheet.layout import ColumnRole, RowType
from scorekeeper.services.access.groups import find_group
from scorekeeper.services.copies.games import Answer
from scorekeeper.services.copies.taking import take_copy
from scorekeeper.services.files import exporting, importing, undoing_imports
from scorekeeper.services.files.import_plans import Choices, Plan, plan_import
from scorekeeper.services.files.job_lock import file_job_lock
from scorekeeper.services.files.uploads import Upload
from scorekeeper.services.installation.backups import check_for_games, refuse_own_file
from scorekeeper.services.installation.startup import current_settings
from scorekeeper.services.play.games import get_game
from scorekeeper.services.play.house_rules import saved_rules
from scorekeeper.store.imports import past_imports
from scorekeeper.wording.basics import counted, long_date


def _one_of(flag: str, choices: str, help: str) -> Callable[[FC], FC]:
    return click.option(flag, type=click.Choice(choices.split("|")), help=help)


@click.command("import")
@click.argument("file", required=False, type=Path)
@click.option("--rules", metavar="KEY|FILE.toml", help="The rules that were played.")
@click.option("--dry-run", is_flag=True, help="Show what would be added, and save nothing.")
@click.option("--player", multiple=True, metavar="NAME=PLAYER", help="Say who a name in FILE is.")
@click.option("--not-player", multiple=True, metavar="NAME", help="Leave out a name in FILE.")
@click.option(
    "--cell",
    multiple=True,
    metavar="C5=10",
    help="Correct a cell; C5=skip drops its row, or a heading’s column.",
)
@click.option("--play", multiple=True, metavar="7.2=10", help="Correct a score from BG Stats.")
@_one_of("--dates", "day-first|month-first|year-first", "How to read 03/04/2026.")
@click.option("--year", metavar="YEAR|none", help="The year of dates that have none.")
@_one_of("--new-year", "yes|no", "Whether dates that go from autumn to spring move on a year.")
@_one_of("--scores", "holes|running", "What the numbers are.")
@click.option(
    "--column",
    multiple=True,
    metavar="C=ROLE",
    help=f"Say what a column holds: {', '.join(ColumnRole)}. C12 means the table at row 12.",
)
@click.option(
    "--rows",
    multiple=True,
    metavar="|".join([*RowType, "nines"]),
    help="Say what the rows are. A12=holes is for the table at A12 alone.",
)
@_one_of("--zeros", "scores|absent", "What a total of 0 means.")
@_one_of("--blanks", "zero|missed", "What an empty hole means.")
@_one_of("--blank-ends", "missed|zero", "What three empty holes at a player’s start or end mean.")
@_one_of("--totals", "added|written", "What counts where a wrong total changes the winner.")
@_one_of("--winners", "lowest|skip", "Games whose written winner does not have the lowest total.")
@_one_of("--sums", "subtotals|holes", "Rows that equal a sum.")
@_one_of("--blank-dates", "above|none", "What no date means.")
@_one_of("--short", "finished|unfinished", "Games with fewer holes than the sheet.")
@_one_of("--extras", "count|ignore", "Penalties and head starts.")
@_one_of("--split", "yes|no", "Rows that may start a new game.")
@_one_of(
    "--starts",
    "repeat|2|3|4",
    "Where games start: where a name comes again, or after so many rows.",
)
@_one_of("--spellings", "same|different", "Names that look alike.")
@_one_of("--odd-names", "skip|players", "Names with odd numbers.")
@click.option("--encoding", metavar="NAME", help="For text that is not UTF-8, such as cp1250.")
@click.option("--game", metavar="NAME", help="What Golf is called in a BG Stats file.")
@click.option("--again", is_flag=True, help="Also add games that seem to be here already.")
@click.option(
    "--take",
    multiple=True,
    metavar="|".join(Answer),
    help="Which to keep of a game that differs here and in FILE. ID=both is for one game.",
)
@click.option("--any-size", is_flag=True, help="Lift the limits, for a very large archive.")
@click.option("--list", "list_them", is_flag=True, help="List past imports.")
@click.option("--undo", type=whole_number, metavar="NUMBER", help="Undo a past import.")
@in_group
@as_json
def import_(
    file: Path | None,
    rules: str | None,
    dry_run: bool,
    player: tuple[str, ...],
    not_player: tuple[str, ...],
    cell: tuple[str, ...],
    play: tuple[str, ...],
    column: tuple[str, ...],
    rows: tuple[str, ...],
    again: bool,
    take: tuple[str, ...],
    any_size: bool,
    list_them: bool,
    undo: int | None,
    group: str | None,
    as_json: bool,
    **about_the_file: str | None,
) -> None:
    """Read a spreadsheet, a BG Stats export or an archive. FILE may be - for standard input."""
    if [file is not None, list_them, undo is not None].count(True) != 1:
        raise click.UsageError("Give one of FILE, --list and --undo.")
    answers = {
        key.replace("_", "-"): value for key, value in about_the_file.items() if value is not None
    }
    answers |= {CELL + key: value for key, value in _pairs("--cell", cell).items()}
    answers |= {PLAY + key: value for key, value in _pairs("--play", play).items()}
    answers |= {COLUMN + key: value for key, value in _pairs("--column", column).items()}
    for table, _, row_type in (each.rpartition("=") for each in rows):
        answers[ROWS_OF + table if table else ROWS] = row_type
    for game, _, answer in (each.rpartition("=") for each in take):
        if answer not in list(Answer):
            raise InputError(f"--take takes ours, theirs or both, not {quoted(answer)}.")
        answers[f"{TAKE}:{game}" if game else TAKE] = answer
    data = _contents(file, any_size) if file else b""
    with installation():
        group_id = find_group(group)
        if file is None:
            _past(group_id, undo, dry_run, as_json)
            return
        said = _pairs("--player", player)
        # With a capital, Skip is a name.
        same = {name: who for name, who in said.items() if who != SKIP}
        left_out = frozenset([*not_player, *(said.keys() - same.keys())])
        chosen = _rules(group_id, rules) if rules else None
        choices = Choices(answers, chosen, same, again, any_size, left_out)
        name = "Pasted cells" if str(file) == "-" else file.name
        _import(group_id, Upload(name, data), choices, dry_run, as_json)


@file_job_lock()
def _import(group_id: int, file: Upload, choices: Choices, dry_run: bool, as_json: bool) -> None:
    try:
        plan = plan_import(group_id, file.data, choices)
    except LayoutError as error:
        raise InputError(f"{error}\n{questions_text(error.reading)}") from None
    if plan.reading.copy:
        merge = plan_merge(group_id, plan.reading.copy, choices)
        import_id = None if dry_run else take_copy(group_id, file.name, merge)
        (print_merge_json if as_json else print_merge)(merge, import_id)
    else:
        _refuse_if_open(plan, choices)
        import_id = None if dry_run else importing.run_import(group_id, file.name, plan)
        (print_plan_json if as_json else print_plan)(plan, import_id)


def _pairs(flag: str, given: Iterable[str]) -> dict[str, str]:
    pairs = {}
    for each in given:
        # A player's name may begin with an equals sign, and a tab's name may contain one.
        at = each.find("=", max(each.rfind("!"), 1) if flag in ("--cell", "--column") else 1)
        if at < 0:
            raise InputError(f"{flag} takes two things with = between them, not {quoted(each)}.")
        pairs[each[:at].strip()] = each[at + 1 :]
    return pairs


def _contents(file: Path, any_size: bool) -> bytes:
    most = -1 if any_size else limits.MAX_FILE_BYTES + 1
    if str(file) == "-":
        return sys.stdin.buffer.read(most)
    with file.open("rb") as opened:
        return opened.read(most)


def _rules(group_id: int, named: str) -> Rules:
    saved = (
        each for each in saved_rules(group_id).values() if name_key(each.name) == name_key(named)
    )
    return next(saved, None) or load_rules(named)


def _refuse_if_open(plan: Plan, choices: Choices) -> None:
    if plan.reading.questions:
        raise InputError(questions_text(plan.reading))
    names = (seat.name for each in plan.reading.games for seat in each.game.seats)
    keys = set(map(name_key, names))
    for written in choices.same:
        if name_key(written) not in keys:
            raise InputError(f"--player names {quoted(written)}, who is not in the file.")
    for written in sorted(choices.not_players):
        if name_key(written) not in plan.reading.left_out:
            raise InputError(f"{quoted(written)} cannot be left out: it is no player in the file.")


def _past(group_id: int, undo: int | None, dry_run: bool, as_json: bool) -> None:
    if undo is None:
        found, said = past_imports(group_id), ""
    elif dry_run:
        found, said = [undoing_imports.preview_undo(group_id, undo)], "Would undo "
    else:
        found, said = [undoing_imports.undo_import(group_id, undo)], "Undid "
    if as_json:
        listing = [{"import": each.id, "name": each.name, "games": each.games} for each in found]
        print_json({"imports": listing})
        return
    for each in found:
        games = counted(each.games, "game") + f" and {each.changed} changed" * bool(each.changed)
        click.echo(f"{said}{each.id}: {each.name}, {games}, on {long_date(each.at.date())}")
        if each.left:
            click.echo(each.left)
    if not found:
        click.echo("Nothing has been imported.")


@click.command()
@click.option("-o", "--output", required=True, type=Path, metavar="FILE", help="The file to write.")
@click.option("--game", metavar="ID", help="Only the game with this id in its address.")
@in_group
def export(output: Path, game: str | None, group: str | None) -> None:
    """Write the group's archive (.json), or its scores as a spreadsheet (.csv, .xlsx)."""
    kind = output.suffix.lower().removeprefix(".")
    if kind not in exporting.KINDS:
        raise InputError(f"The file must end in .json, .csv or .xlsx, not {quoted(output.name)}.")
    with installation():
        refuse_own_file(current_settings(), output)
        group_id = find_group(group)
        if game:
            data = exporting.export_game(get_game(group_id, game), kind)
        else:
            has_games = exporting.has_games(group_id, kind)
            if warning := check_for_games(current_settings(), output, has_games=has_games):
                click.echo(f"Warning: {warning}", err=True)
            data = exporting.export_group(group_id, kind)
    _write_whole(output, data)
    click.echo(f"Wrote {click.format_filename(output)}.", err=True)


def _write_whole(output: Path, data: bytes) -> None:
    """Writes through a temporary file, so that a full disk cannot spoil an earlier export."""
    if not output.parent.is_dir():
        raise InputError(f"There is no folder {output.parent}.")
    draft = output.with_name(f".{output.name}.part")
    try:
        draft.write_bytes(data)
        draft.replace(output)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(output)) from None
    finally:
        draft.unlink(missing_ok=True)
