"""Finds the Hands tab of our own export, so that nothing in it is read or counted against a limit.

The tab is known by a cell in its first row, since its name and its position may be changed.
"""

import re
from collections.abc import Iterator
from zipfile import ZipFile

from scorekeeper.exchange.hand_rows import NOT_IMPORTED
from scorekeeper.exchange.limits import MEGABYTE

_MARK = f">{NOT_IMPORTED}</".encode()
_START_BYTES = 16 * 1024
_MAX_STRING_BYTES = 60 * MEGABYTE

_PREFIX = rb"(?:\w{1,20}:)?"
_VALUE_END = re.compile(rb"</%s(?:v|is)>" % _PREFIX)
_ROW_END = re.compile(rb"</%srow>" % _PREFIX)
_STRING_END = re.compile(rb"</(%s)si\s*>|<%ssi\s*/>" % (_PREFIX, _PREFIX))
_SHARED_CELL = re.compile(rb"""t=["']s["'][^<>]{0,200}>\s*<%sv>(\d{1,9})<""" % _PREFIX)
_WHOLE_NUMBER = re.compile(rb"v>\s*(\d{1,9})\s*<")


class SkippedTabs:
    """`parts` names the workbook's parts that are skipped tabs.

    A spreadsheet program keeps the text of every tab in one part, the shared strings, and a cell
    holds an index into it. Where a skipped tab has its text there, `strings_part` names that part.
    """

    def __init__(self, book: ZipFile) -> None:
        name, self._strings = _shared_strings(book)
        marks = _indexes_of_mark(self._strings)
        sheets = (part for part in book.namelist() if part.endswith(".xml") and part != name)
        self.parts = {part for part in sheets if _is_marked(_first_row(book, part), marks)}
        self.strings_part = name if self.parts and marks else None
        # The first string is always kept, since the part's opening tags come with it.
        self._used = {0}

    def note_cells(self, xml: bytes) -> None:
        """Notes which strings these rows may use. Any whole number is taken for an index."""
        if self.strings_part:
            self._used.update(map(int, _WHOLE_NUMBER.findall(xml)))

    def strings_in_use(self) -> Iterator[bytes]:
        """Gives the shared strings, with those that no noted cell uses made empty."""
        done = 0
        for index, end in enumerate(_STRING_END.finditer(self._strings)):
            keep = index in self._used or end[1] is None
            yield self._strings[done : end.end()] if keep else b"<%ssi/>" % end[1]
            done = end.end()
        yield self._strings[done:]


def _shared_strings(book: ZipFile) -> tuple[str | None, bytes]:
    """Gives the name and XML of the workbook's shared strings, unless they are too large."""
    for part in book.infolist():
        if part.filename.endswith("sharedStrings.xml") and part.file_size <= _MAX_STRING_BYTES:
            with book.open(part) as file:
                return part.filename, file.read(part.file_size)
    return None, b""


def _indexes_of_mark(strings: bytes) -> set[int]:
    found, done = set(), 0
    for index, end in enumerate(_STRING_END.finditer(strings) if _MARK in strings else ()):
        if strings.find(_MARK, done, end.end()) >= 0:
            found.add(index)
        done = end.end()
    return found


def _first_row(book: ZipFile, part: str) -> bytes:
    """Gives a tab's XML up to the end of its first filled row, if that is near its start."""
    with book.open(part) as file:
        start = file.read(_START_BYTES)
    value = _VALUE_END.search(start)
    end = value and _ROW_END.search(start, value.end())
    return start[: end.end()] if end else b""


def _is_marked(row: bytes, marks: set[int]) -> bool:
    return _MARK in row or not marks.isdisjoint(map(int, _SHARED_CELL.findall(row)))
