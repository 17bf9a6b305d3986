"""Turns CSV, TSV and pasted text into a tab of cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import partial
from io import BytesIO, TextIOWrapper
from itertools import islice

from scorekeeper.engine import InputError
from scorekeeper.exchange import limits
from scorekeeper.exchange.limits import too_many
from scorekeeper.exchange.spreadsheet.cells import CellReader, CellType, Tab, read_cell
from scorekeeper.exchange.spreadsheet.dates import year_in
from scorekeeper.exchange.spreadsheet.results import pairs_in

_SEPARATORS = "\t;,|"
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 200, 20_000
_MAX_LINE = 100_000

_split = partial(csv.reader, skipinitialspace=True)
_DECLARED = re.compile(r'"?sep=([^\w\s"]|\t)"?[;,\t]*\n', re.IGNORECASE)
# A code fence, or the line under the heading of a Markdown table.
_DECORATION = re.compile(r"^(?:```\w*|[ |:+]*-{3}[- |:+]*)$", re.MULTILINE)
# "Ann: 12, 0, 7", as in a note on a phone.
_NAME_AND_COLON = re.compile(
    r'^([^\d\n:,;\t|"]{1,40}): {0,9}(?=[-−]?\d{1,4}(,?)[-−\d, ]{0,500}$)', re.MULTILINE
)
# A remark at the end of a line. In "Hole # Ann Bo" the sign is part of the heading.
_REMARK = re.compile(r"(?<!\bhole)(?<!\bgame)(?<!\bround)(?:(?<=\S) +|(?<=\d))#.*", re.IGNORECASE)
_SPACED_CELL = re.compile(r"(?:hole|round|hand|game) (?:\d+\b|#)|\S+", re.IGNORECASE)


def read_delimited(text: str) -> Tab:
    text = re.sub(r"\r\r?\n?", "\n", text).replace("\0", "").rstrip()
    if text.count("\n") > limits.LAST_ROW:
        raise too_many(limits.LAST_ROW, "lines")
    declared = _DECLARED.match(text)
    text = _DECORATION.sub("", text[declared.end() :] if declared else text)
    text = _NAME_AND_COLON.sub(r"\1\2 ", text) if ":" in text else text
    separator = declared[1] if declared else _separator(_REMARK.sub("", text[:_SAMPLE_CHARACTERS]))
    if separator is None:
        return _tab(_spaced(_REMARK.sub("", text)))
    try:
        return _tab(_split(_lines(text), delimiter=separator, strict=True))
    except csv.Error:
        # A stray quotation mark must not swallow the lines after it.
        return _tab(_line_by_line(_lines(text), separator))


def _lines(text: str) -> Iterator[str]:
    # StringIO would hold four bytes for every character.
    for line in TextIOWrapper(BytesIO(text.encode(errors="replace")), "utf-8"):
        if len(line) > _MAX_LINE:
            raise too_many(_MAX_LINE, "characters in a line")
        yield line


def _tab(rows: Iterable[list[str]]) -> Tab:
    tab, reader = Tab(""), CellReader(guarded=True)
    for number, texts in enumerate(rows, 1):
        if any(texts):
            reader.add_row(tab, number, texts)
    return tab


def _line_by_line(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    for line in lines:
        if '"' in line and line.count('"') % 2 == 0:
            yield next(_split([line], delimiter=separator))
        else:
            yield line.rstrip("\n").split(separator)


def _separator(sample: str) -> str | None:
    """Picks the separator that gives the most cells that are numbers. None means spaces.

    csv.Sniffer will not do: it needs even lines, which titles and stacked tables do not have.
    """

    def merit(separator: str) -> int:
        rows = _line_by_line(islice(_lines(sample), _SAMPLE_LINES), separator)
        texts = [text for row in rows if len(row) > 1 for text in row]
        numbers = sum(read_cell(text).kind is CellType.NUMBER for text in texts)
        # A result such as "Ravi 44; Sol 51" has numbers too.
        numbers += sum(len(pairs_in(read_cell(text))[1:]) for text in texts)
        return numbers - sum("\t" in text or ";" in text for text in texts) // 2

    merits = {separator: merit(separator) for separator in _SEPARATORS if separator in sample}
    best = max(merits, key=merits.__getitem__, default=None)
    spaced = len(re.findall(r"(?m)\d +[-−]?\d+ *$", sample))
    if spaced > (merits[best] if best else 0):
        return None
    return best or (None if re.search(r"(?m)\S +[-−]?\d+ *$", sample) else ",")


def _spaced(text: str) -> Iterator[list[str]]:
    """Splits lines at spaces. They cannot show an empty cell, so rows must be equally long."""
    # The lines of text since the last line of scores, as their words.
    texts: list[list[str]] = []
    width = 0
    for number, line in enumerate(_lines(text), 1):
        words = _SPACED_CELL.findall(line)
        is_remark = line.startswith("#") and not line[1:2].isdecimal()
        ends_in_number = bool(words) and read_cell(words[-1]).kind is CellType.NUMBER
        is_result = len(words) > 3 and not words[-2].isdecimal() and pairs_in(read_cell(line))[1:]
        if is_remark or is_result or not ends_in_number or year_in(words[-1]):
            texts.append(words)
            width = width if is_remark else 0
            continue
        if width and len(words) != width:
            raise InputError(
                f"Line {number} has {len(words)} values and the line above it {width}. Spaces "
                "cannot show which is missing: separate the cells with commas or tabs."
            )
        yield from _lines_above(texts, words, may_have_heading=not width)
        texts, width = [], len(words)
        yield words
    yield from ([" ".join(words)] for words in texts)


def _lines_above(
    texts: list[list[str]], scores: list[str], *, may_have_heading: bool
) -> list[list[str]]:
    """Makes rows of the lines of text above a line of `scores`. Only a heading is split up."""
    rows = [[" ".join(words)] for words in texts]
    for index, words in reversed(list(enumerate(texts)) if may_have_heading else []):
        # "# Ann Bo" is a heading above hole 1. Any other such line is a remark.
        numbers_the_holes = scores[0] == "1" and len(words) == len(scores)
        if numbers_the_holes or not rows[index][0].startswith("#"):
            rows[index] = [""] * (len(words) == len(scores) - 1) + words
            break
    return rows
