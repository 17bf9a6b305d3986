"""`scorekeeper score`."""

import sys
from typing import Literal

import click

from scorekeeper.cli.options import as_json, by_rules, load_rules, print_json, with_option
from scorekeeper.engine import Grid, HandError, InputError, Rules, Score, parse_entry
from scorekeeper.engine.errors import quoted
from scorekeeper.engine.hole import score_loose_hands
from scorekeeper.engine.notation import read_number
from scorekeeper.exchange.text import decode
from scorekeeper.wording.basics import face, number
from scorekeeper.wording.reasons import reason_text, score_data, score_sum


# Unknown options are let through because a hand may start with a minus.
@click.command(context_settings={"ignore_unknown_options": True})
@by_rules
@with_option
@click.option("--out", metavar="SEAT", help="The hands are one hole, and this seat went out.")
@as_json
@click.argument("hands", nargs=-1, metavar="[HAND]...")
def score(
    rules: str, options: tuple[str, ...], out: str | None, as_json: bool, hands: tuple[str, ...]
) -> None:
    """Score hands such as "7 2 K / 7 * A", and say why.

    With no HAND, they are read from standard input, one a line.
    """
    for hand in hands:
        if hand.startswith("--"):
            raise click.NoSuchOption(hand)
    chosen = load_rules(rules, options)
    scores = score_loose_hands(hands or _piped_hands(chosen), chosen, _seat(out))
    if as_json:
        print_json([score_data(each, chosen) for each in scores])
    elif scores:
        click.echo("\n\n".join(explained(each, chosen) for each in scores))


def _seat(out: str | None) -> int | Literal["nobody"] | None:
    if out is None:
        return None
    if out.lower() == "nobody":
        return "nobody"
    if (seat := read_number(out)) is None:
        raise InputError(f"--out takes a seat’s number or “nobody”, not {quoted(out)}.")
    return seat


def _piped_hands(rules: Rules) -> list[str]:
    if sys.stdin.isatty():
        raise InputError('Give a hand, as in: scorekeeper score "7 2 K / 7 * A"')
    lines = decode(sys.stdin.buffer.read()).text.splitlines()
    hands = {line_number: line for line_number, line in enumerate(lines, 1) if line.strip()}
    for line_number, line in hands.items():
        try:
            parse_entry(line, rules)
        except HandError as error:
            raise HandError(f"Line {line_number}: {error}") from None
    return list(hands.values())


def explained(scored: Score, rules: Rules) -> str:
    lines = []
    if isinstance(grid := scored.entry, Grid):
        struck = scored.hand.struck
        cells = [
            (f"({face(card)})" if position in struck else f"{face(card)} ").rjust(5)
            for position, card in enumerate(grid.cards)
        ]
        starts = range(0, len(cells), grid.columns)
        lines += ["".join(cells[start : start + grid.columns]).rstrip() for start in starts]
    lines += [f"{number(each.points):>4}  {reason_text(each, rules)}" for each in scored.reasons]
    return "\n".join([*lines, f"Score: {score_sum(scored) or number(scored.points)}"])
