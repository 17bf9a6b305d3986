"""Turns an XLSX workbook into tabs of cells."""

import re
import warnings
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from io import BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from scorekeeper.engine import InputError
from scorekeeper.exchange import limits
from scorekeeper.exchange.limits import MEGABYTE, TooLargeError, too_many
from scorekeeper.exchange.spreadsheet.cells import CellReader, Tab
from scorekeeper.exchange.spreadsheet.skipped_tabs import SkippedTabs

# openpyxl steps through empty rows and cells too, and each tab could have a million such rows.
_MAX_STEPS = 3 * limits.MAX_CELLS
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_OTHER_PROGRAMS = {"^content.xml$": "LibreOffice (.ods)", r"\.iwa$": "Apple’s Numbers"}
_SPLIT = "Save the scores as .csv, or split them into smaller workbooks."

_MAX_PARTS = 5 * limits.MAX_TABS
_MAX_ROW_BYTES = 2 * MEGABYTE
# These bound openpyxl's memory for each kind of part. A tag costs four marks, and an attribute one.
_MAX_MARKS = {"cells": 32_000_000, "text": 4_000_000, "formatting": 1_000_000}
_MAX_BYTES = {"cells": 100 * MEGABYTE, "text": 30 * MEGABYTE, "formatting": 30 * MEGABYTE}

_UNUSED = re.compile(r"calcChain|pivotCache|comments|printerSettings|externalLinks/|customXml/")
_ROOT = re.compile(rb"<((?:\w{1,20}:)?)(worksheet|sst)\b[^<>]*>")
_ROW_NUMBER = re.compile(rb"""\sr=["'](\d{1,10})["']""")


def read_workbook(data: bytes) -> list[Tab]:
    try:
        with warnings.catch_warnings():
            # Its warnings are about styles and extensions, which we do not read.
            warnings.filterwarnings("ignore", module="openpyxl")
            slimmed, has_skipped = _slimmed(data)
            tabs = _tabs(slimmed)
    except InputError:
        raise
    except Exception as error:
        # Damage comes out of zipfile, the XML parser and openpyxl as errors of every kind.
        raise InputError(
            "The workbook is damaged or cut short. Open it in a spreadsheet program, and save it "
            "again as .xlsx or .csv."
        ) from error
    if has_skipped and not tabs:
        raise InputError(
            "This workbook has only the Hands tab of an export, which is not imported. "
            "Import one that has the Scores tab."
        )
    return tabs


def _tabs(file: BytesIO) -> list[Tab]:
    # openpyxl is slow to import, and most runs read no workbook. It parses with defusedxml.
    from openpyxl import load_workbook

    book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
    if len(book.sheetnames) > limits.MAX_TABS:
        raise too_many(limits.MAX_TABS, "tabs")
    tabs: list[Tab] = []
    reader, steps = CellReader(), 0
    for sheet in book.worksheets:
        tab = Tab(sheet.title, order=len(tabs))
        sheet.reset_dimensions()
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            steps += 1 + len(values)
            if number > limits.LAST_ROW or steps > _MAX_STEPS:
                raise too_many(limits.LAST_ROW, "rows, empty or not")
            reader.add_row(tab, number, map(_text, values))
        tabs += [tab] if tab.rows else []
    for tab in tabs:
        tab.named = len(tabs) > 1
    return tabs


def _text(value: object) -> str | datetime:
    if isinstance(value, str):
        return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), value) if "_x" in value else value
    if isinstance(value, datetime) and (value.hour or value.minute):
        return value.replace(second=0, microsecond=0)
    if isinstance(value, date):
        return value.isoformat()[:10]
    # A formula can leave 12.000000000000002.
    return f"{value:.12g}" if isinstance(value, float) else "" if value is None else str(value)


def _slimmed(data: bytes) -> tuple[BytesIO, bool]:
    """Cuts a workbook down to its values, as bytes, before openpyxl sees it.

    It also says whether any tab was skipped.

    Even read-only, openpyxl keeps something for every row and style, and has no limits. A workbook
    that is formatted down to its last row takes it nearly 500 MB. A cap on the size cannot replace
    this, since a single row of 8 MB takes it more.
    """
    # The parts are counted in the raw bytes, since zipfile would first make an object for each.
    if data.count(b"PK\x01\x02") > _MAX_PARTS:
        raise too_many(_MAX_PARTS, "parts")
    slimmed, marks, sizes = BytesIO(), dict(_MAX_MARKS), dict(_MAX_BYTES)
    with ZipFile(BytesIO(data)) as source, ZipFile(slimmed, "w") as target:
        _check_parts(source.infolist())
        skipped = SkippedTabs(source)
        _check_size(part for part in source.infolist() if part.filename not in skipped.parts)
        # The shared strings come last, when it is known which of them are used.
        names = dict.fromkeys(source.namelist())
        for name in sorted(names, key=lambda name: name == skipped.strings_part):
            if not name.endswith((".xml", ".rels")) or _UNUSED.search(name):
                continue
            with source.open(name) as file, target.open(ZipInfo(name), "w") as copy:
                for kind, xml in _pieces(name, file, skipped):
                    marks[kind] -= 4 * xml.count(b"<") + xml.count(b"=")
                    sizes[kind] -= len(xml)
                    if marks[kind] < 0 or sizes[kind] < 0:
                        raise TooLargeError(
                            f"The workbook holds more {kind} than can be read.", _SPLIT
                        )
                    copy.write(xml)
    return slimmed, bool(skipped.parts)


def _check_size(parts: Iterable[ZipInfo]) -> None:
    if sum(part.file_size for part in parts) > limits.MAX_UNPACKED_BYTES:
        most = f"{limits.MAX_UNPACKED_BYTES // MEGABYTE} MB"
        raise TooLargeError(f"A file can unpack to at most {most}, and this one unpacks to more.")


def _check_parts(parts: list[ZipInfo]) -> None:
    if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
        # Workbooks use no other compression, and zipfile would unpack such a part all at once.
        raise BadZipFile
    names = "\n".join(part.filename for part in parts)
    for name, kind in _OTHER_PROGRAMS.items():
        if re.search(name, names, re.MULTILINE):
            raise InputError(f"This is a file of {kind}. Save it there as .xlsx or .csv.")
    if not re.search(r"workbook\w*\.xml$", names, re.MULTILINE):
        raise InputError("This is a zip file or a document, not an .xlsx workbook.")


def _pieces(name: str, file: IO[bytes], skipped: SkippedTabs) -> Iterator[tuple[str, bytes]]:
    """Gives the XML that is kept of one part of a workbook, in pieces, each with its kind."""
    if name == skipped.strings_part:
        yield from (("text", xml) for xml in skipped.strings_in_use())
        return
    start = file.read(8192)
    root = _ROOT.search(start)
    if root and root[2] == b"worksheet":
        prefix = root[1]
        # Without a size, openpyxl would read the whole sheet to look for one.
        yield "cells", b'%s<%sdimension ref="A1"/><%ssheetData>' % (root[0], prefix, prefix)
        for rows in () if name in skipped.parts else _rows_with_values(start, file, prefix):
            skipped.note_cells(rows)
            yield "cells", rows
        yield "cells", b"</%ssheetData></%sworksheet>" % (prefix, prefix)
        return
    while start:
        yield "text" if root else "formatting", start
        start = file.read(MEGABYTE)


def _rows_with_values(held: bytes, file: IO[bytes], prefix: bytes) -> Iterator[bytes]:
    """Gives the XML of the rows that hold a value, without their formatting or empty cells.

    `held` is what has been read of `file` so far. `prefix` is the sheet's XML namespace prefix.
    """
    opening, closing = b"<%srow" % prefix, b"</%srow>" % prefix
    value = re.compile(b"</%s(?:v|is|f)>" % prefix)
    empty_cell = re.compile(rb"<%sc r=[^<>]*/>" % prefix)
    # A formula that was saved without its result is passed on as text, so that it can be named.
    formula = rb"<@f(?:>|\s[^<>/]*>)([^<]*)</@f>(?:<@v ?/>|<@v></@v>)?</@c>".replace(b"@", prefix)
    bare_formula = re.compile(rb'(<%sc r="\w+")(?![^<>]*t="str")[^<>]*>%s' % (prefix, formula))
    as_text = rb'\1 t="str"><@v>=\2</@v></@c>'.replace(b"@", prefix)
    while True:
        more = file.read(MEGABYTE // 4)
        held, done, kept = held + more, 0, []
        while (found := value.search(held, done)) and (end := held.find(closing, found.end())) > 0:
            begin, done = held.rfind(opening, done, found.start()), end + len(closing)
            cells = held.find(b">", begin) + 1
            if begin >= 0:
                number = _ROW_NUMBER.search(held, begin, cells)
                kept += [opening, number[0] if number else b"", b">", held[cells:done]]
        yield bare_formula.sub(as_text, empty_cell.sub(b"", b"".join(kept)))
        if not more:
            return
        # Keep the row that this read has cut in two, or else enough bytes for a tag that it cut.
        begin = held.rfind(opening, done)
        ended = begin < 0 or (not found and closing in held[begin:])
        held = held[max(done, len(held) - 40) :] if ended else held[begin:]
        if len(held) > _MAX_ROW_BYTES:
            raise too_many(limits.MAX_COLUMNS, "columns")
