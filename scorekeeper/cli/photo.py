"""`scorekeeper photo`."""

import warnings
from pathlib import Path

import click
from PIL import Image, ImageOps

from scorekeeper.camera import LONGEST_SIDE, PhotoReading, SeenCard
from scorekeeper.cli.options import as_json, by_rules, load_rules, print_json, with_option
from scorekeeper.cli.score import explained
from scorekeeper.engine import Grid, InputError, Rules, Score, score_hand
from scorekeeper.services.play.photos import (
    MAX_MEGABYTES,
    Pixels,
    likely_cards,
    problem_with,
    question_about,
    read_cards,
)
from scorekeeper.wording.basics import face

MAX_MEGAPIXELS = 80
# Pillow knows many more, and for some of them it runs another program.
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@by_rules
@with_option
@as_json
def photo(file: Path, rules: str, options: tuple[str, ...], as_json: bool) -> None:
    """Read the cards in a photo, and score them."""
    chosen = load_rules(rules, options)
    reading = read_cards(_decoded(file), chosen)
    grid = _whole_grid(reading, chosen)
    if not as_json:
        click.echo(_report(reading, grid, chosen))
        return
    cards = [
        {"rank": str(seen.card), "sure": question_about(seen, chosen) is None}
        for seen in _in_order(reading)
    ]
    score = score_hand(grid, chosen).points if grid else None
    print_json({"cards": cards, "grid": str(grid) if grid else None, "score": score})


def _decoded(file: Path) -> Pixels:
    """Gives a photo upright and shrunk, as the pad sends it."""
    too_large = InputError(
        f"A photo can be at most {MAX_MEGABYTES} MB and {MAX_MEGAPIXELS} megapixels, "
        f"and {file.name} is larger."
    )
    if file.stat().st_size > MAX_MEGABYTES * 1024 * 1024:
        raise too_large
    # Pillow warns of large photos, which are refused here, and of damaged notes from the camera.
    with file.open("rb") as data, warnings.catch_warnings(action="ignore"):
        try:
            picture = Image.open(data, formats=FORMATS)
            if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
                raise Image.DecompressionBombError
            picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(picture).convert("RGB")
        except Image.DecompressionBombError:
            raise too_large from None
        except (OSError, RuntimeError, SyntaxError, ValueError):
            raise InputError(
                f"{file.name} is not a picture that can be read. Give a whole JPEG or PNG file."
            ) from None
    return Pixels(upright.width, upright.height, upright.tobytes())


def _whole_grid(reading: PhotoReading, rules: Rules) -> Grid | None:
    """Gives the grid, unless a card of it is missing or is not in these rules' deck."""
    is_whole = all(likely_cards(seen, rules) for row in reading.rows for seen in row)
    return reading.grid if is_whole else None


def _in_order(reading: PhotoReading) -> list[SeenCard]:
    """Lists every card that was seen: the grid's in reading order, and then any others."""
    laid = [seen for row in reading.rows for seen in row if seen.rank is not None]
    return laid + [seen for seen in reading.cards if seen not in laid]


def _report(reading: PhotoReading, grid: Grid | None, rules: Rules) -> str:
    lines = [explained(Score(grid, score_hand(grid, rules)), rules)] if grid else []
    if reading.cards and not grid:
        faces = (face(seen.card) + ("" if seen.sure else " (unsure)") for seen in reading.cards)
        lines.append(f"Cards: {', '.join(faces)}")
    if problem := problem_with(reading, rules):
        return "\n".join([*lines, problem])
    for row_number, row in enumerate(reading.rows, 1):
        for column, seen in enumerate(row, 1):
            if question := question_about(seen, rules):
                lines.append(f"Check row {row_number}, column {column}. {question}")
    return "\n".join(lines)
