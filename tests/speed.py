"""Keeps a run short: it compiles things once, keeps files in memory, and keeps the cores busy.

Only compiled code passes from one test to the next. Every test has its own app and database.
"""

import os
import tempfile
from pathlib import Path

import pytest
from flask import Flask
from jinja2 import BytecodeCache
from werkzeug.routing import Rule


class CompiledTemplates(BytecodeCache):
    """Keeps each template's code in memory, under a checksum of its source."""

    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.code[bucket.key, bucket.checksum] = bucket.code


class CompiledStatements(dict):
    """Lets the engines of all apps share compiled SQL, where each would compile its own."""

    def get(self, key):
        return super().get(self._for_any_engine(key))

    def __setitem__(self, key, compiled):
        super().__setitem__(self._for_any_engine(key), compiled)

    @staticmethod
    def _for_any_engine(key):
        dialect, *statement = key
        return dialect.name, *statement


COMPILED_STATEMENTS = CompiledStatements()


_FIRST_RULES = {}


class CompiledRule(Rule):
    """Takes its pattern and its URL builders from the first rule that had the same path."""

    def compile(self):
        first = _FIRST_RULES.setdefault((self.rule, repr(self.defaults)), self)
        if first is self:
            super().compile()
        for name in ("arguments", "_parts", "_trace", "_converters", "_build", "_build_unknown"):
            setattr(self, name, getattr(first, name))


def compile_less():
    Flask.jinja_options = {"bytecode_cache": CompiledTemplates()}
    Flask.url_rule_class = CompiledRule


MEMORY_FOLDER, ROOM_NEEDED = "/dev/shm", 4 * 2**30


def keep_files_in_memory():
    """Puts temporary files in memory, where Linux has room there and lets programs run from it.

    A run writes gigabytes of databases and browser profiles. Setting `TMPDIR` overrides this.
    """
    if "TMPDIR" in os.environ or not os.access(MEMORY_FOLDER, os.W_OK):
        return
    memory = os.statvfs(MEMORY_FOLDER)
    if memory.f_bavail * memory.f_frsize >= ROOM_NEEDED and not memory.f_flag & os.ST_NOEXEC:
        os.environ["TMPDIR"] = tempfile.tempdir = MEMORY_FOLDER


# Each group runs on one worker, so its tests share one PostgreSQL and what has been compiled.
GROUPS = {"services": "data", "store": "data", "cli": "app", "sheets": "app", "web": "app"}
SLOWEST_FIRST = ["test_installing.py", "phone", "browser"]


def share_out(tests):
    """Groups and orders the tests for `pytest --dist loadgroup`.

    Two workers take the tests that seldom wait, while the others wait for browsers. The quickest
    tests come last, so that no worker is left to finish a slow one alone.
    """

    def subject(test):
        return test.path.relative_to(Path(__file__).parent).parts[0]

    for test in tests:
        if group := GROUPS.get(subject(test)):
            test.add_marker(pytest.mark.xdist_group(group))
    turns = {name: turn for turn, name in enumerate(SLOWEST_FIRST)}
    tests.sort(key=lambda test: turns.get(subject(test), len(turns)))
