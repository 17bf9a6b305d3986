import re

import click
import pytest

from scorekeeper.cli import commands
from tests.running import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
INTERFACE = (ROOT / "docs" / "interface.md").read_text(encoding="utf-8")


def test_the_readmes_example_runs():
    example = re.search(r"```python\n(.*?)```", PAGES[0].read_text(encoding="utf-8"), re.S)[1]
    names = {}
    exec(example, names)
    assert names["scores"][0].points == 50


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!http|#)([^)"#]+)', page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_to_a_section_finds_its_heading(page):
    def sections(path):
        headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
        return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]

    for file, section in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)\)", page.read_text("utf-8")):
        assert section in sections(page.parent / file if file else page), file


def test_every_command_and_flag_is_documented():
    context = click.Context(commands)
    for name in commands.list_commands(context):
        assert f"scorekeeper {name}" in INTERFACE
        options = [p for p in commands.get_command(context, name).params if p.opts[0][0] == "-"]
        assert [p.opts for p in options if not any(flag in MANUAL for flag in p.opts)] == []


def test_every_setting_is_documented():
    source = (ROOT / "scorekeeper" / "settings.py").read_text(encoding="utf-8")
    settings = set(re.findall(r"SCOREKEEPER_[A-Z_]+", source))
    assert settings == set(re.findall(r"SCOREKEEPER_[A-Z_]+", INTERFACE))


def test_every_api_route_is_documented(app):
    short = {"game_id": "ID", "player_id": "ID", "hole": "H", "seat": "S"}
    routes = [
        f"`{method} " + re.sub(r"<(?:.*?:)??(\w+)>", lambda m: short[m[1]], rule.rule[7:]) + "`"
        for rule in app.url_map.iter_rules()
        if rule.rule.startswith("/api/v1")
        for method in rule.methods - {"HEAD", "OPTIONS"}
    ]
    assert routes
    assert [route for route in routes if route not in INTERFACE] == []
