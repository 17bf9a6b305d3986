"""`scorekeeper import` and `scorekeeper export`."""

import shlex
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from scorekeeper.cli.options import (
    as_json,
    in_group,
    installation,
    load_rules,
    print_json,
    whole_number,
)
from scorekeeper.engine import InputError, Rules, Scorecard, score_game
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
    YEAR,
    FoundGame,
    LayoutError,
    Question,
    Reading,
    fitted_note,
)
from scorekeeper.exchange.spreadsheet.layout import ROLE_WORDS, ROW_WORDS, Outline, Role, RowType
from scorekeeper.services.access.groups import find_group
from scorekeeper.services.files import exporting, importing
from scorekeeper.services.files.import_plans import Choices, Plan, plan_import
from scorekeeper.services.files.job_lock import in_turn
from scorekeeper.services.installation.backups import check_for_games, note_import, refuse_own_file
from scorekeeper.services.installation.startup import current_settings
from scorekeeper.services.play.games import get_game
from scorekeeper.services.play.house_rules import saved_rules
from scorekeeper.wording.basics import counted, listed, long_date, number

GAMES_LISTED, _TABLES_LISTED = 20, 5


@click.command("import")
@click.argument("file", required=False, type=Path)
@click.option("--rules", metavar="KEY|FILE.toml", help="What was played; else numbers.")
@click.option("--dry-run", is_flag=True, help="Show what would be added, and save nothing.")
@click.option("--player", multiple=True, metavar="NAME=PLAYER", help="Say who a name in it is.")
@click.option("--not-player", multiple=True, metavar="NAME", help="Leave a name in it out.")
@click.option(
    "--cell",
    multiple=True,
    metavar="C5=10",
    help="Correct a cell; C5=skip drops its row, or a heading’s column.",
)
@click.option("--play", multiple=True, metavar="7.2=10", help="Correct a score from BG Stats.")
@click.option(
    "--dates",
    type=click.Choice(["day-first", "month-first", "year-first"]),
    help="How to read 03/04/2026.",
)
@click.option("--year", metavar="YEAR|none", help="The year of dates that have none.")
@click.option("--scores", type=click.Choice(["holes", "running"]), help="What the numbers are.")
@click.option(
    "--column",
    multiple=True,
    metavar="C=ROLE",
    help=f"Say what a column holds: {', '.join(Role)}. C12 is that of the table at row 12.",
)
@click.option(
    "--rows",
    multiple=True,
    metavar="|".join(RowType),
    help="Say what the rows are. A12=holes says so of the table at A12.",
)
@click.option("--zeros", type=click.Choice(["scores", "absent"]), help="What a total of 0 means.")
@click.option("--sums", type=click.Choice(["subtotals", "holes"]), help="Rows that equal a sum.")
@click.option("--blank-dates", type=click.Choice(["above", "none"]), help="What no date means.")
@click.option("--encoding", metavar="NAME", help="For text that is not UTF-8, such as cp1250.")
@click.option("--game", metavar="NAME", help="What Golf is called in a BG Stats file.")
@click.option("--again", is_flag=True, help="Also add games that seem to be here already.")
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
    data = _contents(file, any_size) if file else b""
    with installation():
        group_id = find_group(group)
        if file is None:
            _past(group_id, undo, dry_run, as_json)
            return
        chosen = _rules(group_id, rules) if rules else None
        said = _pairs("--player", player)
        # With a capital, Skip is a name.
        same = {name: who for name, who in said.items() if who != SKIP}
        left_out = frozenset([*not_player, *(said.keys() - same.keys())])
        choices = Choices(answers, chosen, same, again, any_size, left_out)
        with in_turn():
            try:
                plan = plan_import(group_id, data, choices)
            except LayoutError as error:
                raise InputError(f"{error}\n{_questions(error.reading)}") from None
            _refuse_if_open(plan, choices)
            name = "Pasted cells" if str(file) == "-" else file.name
            import_id = None if dry_run else importing.run_import(group_id, name, plan)
        if import_id:
            note_import()
    (_print_json if as_json else _print_text)(plan, import_id)


def _pairs(flag: str, given: Iterable[str]) -> dict[str, str]:
    pairs = {}
    for each in given:
        # A name or a tab's may itself begin with an equals sign.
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
        raise InputError(_questions(plan.reading))
    names = {*plan.reading.players, *(s.name for g in plan.reading.games for s in g.game.seats)}
    keys = set(map(name_key, names))
    for written in choices.same:
        if name_key(written) not in keys:
            raise InputError(f"--player names {quoted(written)}, who is not in the file.")
    for written in sorted(choices.not_players):
        if name_key(written) not in plan.reading.left_out:
            raise InputError(f"{quoted(written)} cannot be left out: it is no player in the file.")


def _questions(reading: Reading) -> str:
    asked = (f"{each.text} Answer with {_flags(each)}\n" for each in reading.questions.values())
    return f"{''.join(asked)}{_layouts(reading)}Nothing was imported."


def _flags(question: Question) -> str:
    flag, _, place = question.key.partition(":")
    if question.key.startswith(COLUMN):
        ways = (f"--{flag} {shlex.quote(f'{at}={question.likely}')}" for at in question.choices)
        return f"{listed(ways, 'or')}."
    if place:
        given = shlex.quote(f"{place}={question.likely or 'VALUE'}")
        what = question.skips if question.key.startswith(CELL) else "play"
        return f"--{flag} {given}, or with {SKIP} as the value to leave the {what} out."
    values = list(question.choices)[:8] or [YEAR.upper()]
    return listed((f"--{flag} {shlex.quote(value)}" for value in values), "or") + "."


def _layouts(reading: Reading) -> str:
    """Words how each table was read, and how to say otherwise."""
    lines = []
    for outline in reading.outlines[:_TABLES_LISTED]:
        alike = f" and {outline.tables - 1:,} more like it" * (outline.tables > 1)
        lines.append(
            f"The table at {outline.address()}{alike}: a row is {ROW_WORDS[outline.row_type]}."
        )
        width = max(len(heading[:24]) for _, heading, _ in outline.columns)
        for letters, heading, role in outline.columns:
            shown = fitted_note(heading)[:24]
            lines.append(f"  {letters:<3}{shown:<{width}}  {ROLE_WORDS[role]} ({role})")
        if rows := outline.rows_left_out:
            lines.append(
                f"  Rows left out: {', '.join(map(str, rows[:20]))}{' …' * (len(rows) > 20)}"
            )
    if more := reading.outlines[_TABLES_LISTED:]:
        lines.append(f"There are more tables, from {more[0].address()}.")
    advice = ["To read it otherwise, use --column C=ROLE or --rows.\n"] * bool(lines)
    return "\n".join(lines + advice)


def _layout_json(outline: Outline) -> dict[str, object]:
    columns = {letters: role for letters, _, role in outline.columns}
    rows = {"rows": outline.row_type, "rows_left_out": outline.rows_left_out}
    return {"table": outline.address(), "columns": columns, **rows}


def _print_json(plan: Plan, import_id: int | None) -> None:
    print_json(
        {
            "games": [_game_json(each) for each in plan.games if not each.deleted],
            "warnings": _warnings(plan),
            "new_games": len(plan.new),
            "new_players": _new_players(plan),
            "import": import_id,
            "layouts": [_layout_json(each) for each in plan.reading.outlines],
            "differing": [each.uuid for each in plan.differing],
        }
    )


def _game_json(found: FoundGame) -> dict[str, object]:
    card = score_game(found.game)
    holes = card.holes[: len(card.holes) - found.unplayed]
    players = [
        {
            "name": standing.seat.name,
            "scores": [hole.points(standing.seat.number) for hole in holes],
            "total": standing.total,
        }
        for standing in card.standings
    ]
    return {"date": card.game.played_on and card.game.played_on.isoformat(), "players": players}


def _warnings(plan: Plan) -> list[str]:
    kept = "The one here is kept"
    differing = (f"The game of {each.words}. {kept}: {each.uuid}." for each in plan.differing)
    return [*plan.reading.warnings, *differing]


def _new_players(plan: Plan) -> list[str]:
    return list(dict.fromkeys(name.player for name in plan.names if not name.known))


def _print_text(plan: Plan, import_id: int | None) -> None:
    if layouts := _layouts(plan.reading):
        click.echo(layouts)
    for each in plan.new[:GAMES_LISTED]:
        _print_card(score_game(each.game))
    if len(plan.new) > GAMES_LISTED:
        click.echo(f"And {len(plan.new) - GAMES_LISTED:,} more. With --json, all are printed.\n")
    known = dict.fromkeys(name.player for name in plan.names if name.known)
    for label, names in (("Known", known), ("New", _new_players(plan))):
        if names:
            click.echo(f"{label} players: {', '.join(names)}")
    if plan.new_seasons:
        click.echo(f"New seasons: {', '.join(each.name for each in plan.new_seasons)}")
    _print_warnings(plan)
    games = counted(len(plan.new), "game")
    if import_id:
        click.echo(f"Imported {games}. To undo that: scorekeeper import --undo {import_id}")
    else:
        click.echo(
            f"Would import {games}." if plan.adds_anything else "There is nothing new to add."
        )


def _print_warnings(plan: Plan) -> None:
    for warning in _warnings(plan):
        click.echo(f"Warning: {warning}", err=True)
    for name in plan.reading.suspects:
        click.echo(f"To leave it out, use --not-player {shlex.quote(name)}.", err=True)
    for key, question in plan.reading.assumed.items():
        if key not in plan.reading.answers:
            others = [f"--{key} {each}" for each in question.choices if each != question.likely]
            click.echo(f"To read it another way, use {listed(others[:3], 'or')}.", err=True)


def _print_card(card: Scorecard) -> None:
    click.echo(" · ".join(filter(None, [long_date(card.game.played_on), card.game.note])))
    width = max(len(seat.name) for seat in card.game.seats)
    for standing in card.standings:
        points = (hole.points(standing.seat.number) for hole in card.holes)
        scores = "".join(f"{'·' if each is None else number(each):>4}" for each in points)
        click.echo(f"  {standing.seat.name:<{width}}{scores}  = {number(standing.total)}")
    click.echo()


def _past(group_id: int, undo: int | None, dry_run: bool, as_json: bool) -> None:
    if undo is None:
        found, said = importing.past_imports(group_id), ""
    elif dry_run:
        found, said = [importing.past_import(group_id, undo)], "Would undo "
    else:
        found, said = [importing.undo_import(group_id, undo)], "Undid "
    if as_json:
        listing = [{"import": each.id, "name": each.name, "games": each.games} for each in found]
        print_json({"imports": listing})
        return
    for each in found:
        games = counted(each.games, "game")
        click.echo(f"{said}{each.id}: {each.name}, {games}, on {long_date(each.at.date())}")
    if not found:
        click.echo("Nothing has been imported.")


@click.command()
@click.option("-o", "--output", required=True, type=Path, metavar="FILE", help="The file to write.")
@click.option("--game", metavar="ID", help="One game, by the id in its address; else all.")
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
    """A full disk must not leave half a file in place of last week's."""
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
