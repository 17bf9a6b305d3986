"""Keeps the names of earlier releases importable, after their modules have moved or merged."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

# An old module, and the one that stands for it now.
MODULES = {
    "cli.listening": "cli.server",
    "engine.doubts": "engine.suspect_entries",
    "engine.evening": "engine.stats.standings",
    "engine.extremes": "engine.hand",
    "engine.handicap": "engine.stats.handicap",
    "engine.leaderboard": "engine.stats.leaderboard",
    "engine.loose_hands": "engine.hole",
    "engine.match_once": "engine.matches",
    "engine.overlay": "engine.rules_validation",
    "engine.pace": "engine.stats.trends",
    "engine.results": "engine.stats.results",
    "engine.tally": "engine.stats.tally",
    "engine.trends": "engine.stats.trends",
    "exchange.garbling": "exchange.text",
    "exchange.spreadsheet.across_table": "exchange.spreadsheet.rows",
    "exchange.spreadsheet.bare_sums": "exchange.spreadsheet.sums",
    "exchange.spreadsheet.blocks": "exchange.spreadsheet.tables",
    "exchange.spreadsheet.corrections": "exchange.spreadsheet.answers",
    "exchange.spreadsheet.delimited": "exchange.spreadsheet.sources",
    "exchange.spreadsheet.extras": "exchange.spreadsheet.checks",
    "exchange.spreadsheet.game_rows": "exchange.spreadsheet.rows",
    "exchange.spreadsheet.grouping": "exchange.spreadsheet.rows",
    "exchange.spreadsheet.hole_rows": "exchange.spreadsheet.rows",
    "exchange.spreadsheet.joining": "exchange.spreadsheet.games",
    "exchange.spreadsheet.layouts": "exchange.spreadsheet.guess",
    "exchange.spreadsheet.name_columns": "exchange.spreadsheet.columns",
    "exchange.spreadsheet.names_across": "exchange.spreadsheet.rows",
    "exchange.spreadsheet.names_down": "exchange.spreadsheet.rows",
    "exchange.spreadsheet.panels": "exchange.spreadsheet.tables",
    "exchange.spreadsheet.periods": "exchange.spreadsheet.cells",
    "exchange.spreadsheet.records": "exchange.spreadsheet.rows",
    "exchange.spreadsheet.slimming": "exchange.spreadsheet.sources",
    "exchange.spreadsheet.strangers": "exchange.spreadsheet.checks",
    "exchange.spreadsheet.totals": "exchange.spreadsheet.checks",
    "exchange.spreadsheet.winners": "exchange.spreadsheet.checks",
    "exchange.spreadsheet.workbook": "exchange.spreadsheet.sources",
    "exchange.tables": "exchange.export",
    "services.addresses": "services.installation.addresses",
    "services.backups": "services.installation.backups",
    "services.bests": "services.history.results",
    "services.changing": "services.play.changing",
    "services.exporting": "services.files.exporting",
    "services.game_list": "services.history.game_list",
    "services.game_settings": "services.play.game_settings",
    "services.games": "services.play.games",
    "services.groups": "services.access.groups",
    "services.guessing": "services.access.throttle",
    "services.hands": "services.play.hands",
    "services.head_starts": "services.history.player_history",
    "services.heavy_work": "services.files.job_lock",
    "services.house_rules": "services.play.house_rules",
    "services.import_plans": "services.files.import_plans",
    "services.importing": "services.files.importing",
    "services.links": "services.access.links",
    "services.overview": "services.history.overview",
    "services.player_history": "services.history.player_history",
    "services.player_printing": "services.history.printing",
    "services.printing": "services.files.printing",
    "services.rankings": "services.history.rankings",
    "services.results": "services.history.results",
    "services.roster": "services.play.roster",
    "services.seating": "services.play.seating",
    "services.serving": "services.installation.addresses",
    "services.undoing": "services.play.undoing",
    "services.uploads": "services.files.uploads",
    "services.variants": "services.history.variants",
    "sheets.best_log": "sheets.pages.blank",
    "sheets.blank": "sheets.pages.blank",
    "sheets.filled": "sheets.pages.filled",
    "sheets.hand_pages": "sheets.pages.filled",
    "sheets.hands": "sheets.layout.cards",
    "sheets.heading": "sheets.layout.heading",
    "sheets.look": "sheets.layout.table",
    "sheets.marks": "sheets.layout.rows",
    "sheets.measure": "sheets.layout.measure",
    "sheets.messages": "sheets.pdf.messages",
    "sheets.notes": "sheets.layout.notes",
    "sheets.paper": "sheets.layout.paper",
    "sheets.player_page": "sheets.pages.player_page",
    "sheets.printer": "sheets.pdf.printer",
    "sheets.race": "sheets.charts",
    "sheets.reminder": "sheets.layout.notes",
    "sheets.rows": "sheets.layout.rows",
    "sheets.rules_card": "sheets.pages.rules_card",
    "sheets.small_cards": "sheets.pages.small_cards",
    "sheets.table": "sheets.layout.table",
    "sheets.worker": "sheets.pdf.worker",
    "store.import_tables": "store.models",
    "store.log": "store.loading",
    "store.parts": "store.database",
    "store.result_rows": "store.results",
    "store.result_tables": "store.history_models",
    "store.tables": "store.models",
    "web.assets": "web.setup.assets",
    "web.clock": "web.setup.clock",
    "web.converters": "web.setup.converters",
    "web.entry": "web.access.entry",
    "web.errors": "web.setup.errors",
    "web.exchange": "web.files.exporting",
    "web.game_data": "web.api.game_data",
    "web.game_log": "web.game.log",
    "web.game_settings": "web.game.settings",
    "web.game_view": "web.game.live",
    "web.gate": "web.setup.gate",
    "web.headers": "web.setup.headers",
    "web.history_query": "web.history.query",
    "web.importing": "web.files.importing",
    "web.installable": "web.setup.installable",
    "web.links": "web.access.links",
    "web.logs": "web.setup.logs",
    "web.namesakes": "web.game.seats",
    "web.new_game": "web.game.new_game",
    "web.paper_sheet": "web.game.paper_sheet",
    "web.places": "web.game.places",
    "web.play_off": "web.game.play_off",
    "web.player_data": "web.api.history",
    "web.players": "web.history.players",
    "web.printing_form": "web.printing.forms",
    "web.printing_replies": "web.printing.replies",
    "web.proxies": "web.setup.proxies",
    "web.qr": "web.setup.templating",
    "web.rules_editor": "web.rules.editor",
    "web.rules_form": "web.rules.forms",
    "web.rules_picker": "web.game.rules_picker",
    "web.scorecard_fit": "web.game.live",
    "web.scorecard_rows": "web.game.live",
    "web.seats": "web.game.seats",
    "web.sessions": "web.setup.sessions",
    "web.templating": "web.setup.templating",
}
# A name that has left a module, and where it is now. The module goes by its present path.
NAMES = {
    "exchange.spreadsheet.cells.Kind": "exchange.spreadsheet.cells.CellType",
    "exchange.spreadsheet.drafts.Extra": "exchange.spreadsheet.drafts.Sum",
    "services.files.importing.carry_out": "services.files.importing.run_import",
    "services.history.variants.Variant": "services.history.variants.PlayedRules",
    "services.installation.check_health": "services.installation.startup.check_health",
    "services.installation.current_settings": "services.installation.startup.current_settings",
    "services.installation.migrate": "store.migrating.migrate",
    "services.installation.open_installation": "services.installation.startup.open_installation",
    "services.installation.rebuild_results": "services.history.results.rebuild_results",
    "services.installation.upgrade": "services.installation.startup.upgrade",
    "services.play.roster.among": "services.play.roster.require_player",
    "sheets.pdf.messages.Kind": "sheets.pdf.messages.MessageType",
    "store.database.glance": "store.database.fetch_one",
    "store.facts.Kind": "store.facts.FactKind",
    "web.api.games.AdjustmentBody": "web.api.bodies.AdjustmentBody",
    "web.api.games.HandBody": "web.api.bodies.HandBody",
    "web.api.games.NewGameBody": "web.api.bodies.NewGameBody",
    "web.api.games.OutBody": "web.api.bodies.OutBody",
    "web.api.games.UndoBody": "web.api.bodies.UndoBody",
    "web.api.score.ScoreBody": "web.api.bodies.ScoreBody",
    "web.game.again": "web.game.new_game.again",
    "web.game.blueprint": "web.game.views.blueprint",
    "web.game.rules_picker.Variant": "web.game.rules_picker.RulesChoice",
    "web.game.show": "web.game.views.show",
    "web.game.table": "web.game.views.table",
    "web.game.to_game": "web.game.views.to_game",
    "web.history.GameExtras": "web.history.views.GameExtras",
    "web.history.blueprint": "web.history.views.blueprint",
    "web.history.game_extras": "web.history.views.game_extras",
    "web.history.games": "web.history.views.games",
    "web.history.leaderboard": "web.history.views.leaderboard",
    "web.history.records": "web.history.views.records",
    "web.printing.blank": "web.printing.views.blank",
    "web.printing.blank_pdf": "web.printing.views.blank_pdf",
    "web.printing.blueprint": "web.printing.views.blueprint",
    "web.printing.filled": "web.printing.views.filled",
    "web.printing.filled_for_programs": "web.printing.views.filled_for_programs",
    "web.printing.preview": "web.printing.views.preview",
    "web.rules.blueprint": "web.rules.views.blueprint",
    "web.rules.download": "web.rules.views.download",
    "web.rules.index": "web.rules.views.index",
    "web.rules.index_page": "web.rules.views.index_page",
    "web.rules.of_game": "web.rules.views.of_game",
    "web.rules.show": "web.rules.views.show",
}

_PREFIX = "scorekeeper."
_LEFT_BY_NAMES = {name.rpartition(".")[0] for name in NAMES}


class _Finder(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        name = fullname.removeprefix(_PREFIX) if fullname.startswith(_PREFIX) else ""
        if name in MODULES:
            return ModuleSpec(fullname, _Alias(_PREFIX + MODULES[name]))
        spec = PathFinder.find_spec(fullname, path) if name in _LEFT_BY_NAMES else None
        if spec and spec.loader:
            spec.loader = _WithOldNames(spec.loader, name)
        return spec


class _Alias(Loader):
    """Gives the present module itself, so that both paths share its classes and its state."""

    def __init__(self, present: str) -> None:
        self._present = present

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(self._present)


class _WithOldNames(Loader):
    def __init__(self, loader: Loader, name: str) -> None:
        self._loader, self._name = loader, name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(self._loader, attribute)

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_look_up, self._name)
        self._loader.exec_module(module)


def _look_up(module: str, name: str) -> Any:
    if (present := NAMES.get(f"{module}.{name}")) is None:
        raise AttributeError(f"module '{_PREFIX}{module}' has no attribute '{name}'")
    path, _, attribute = present.rpartition(".")
    return getattr(import_module(_PREFIX + path), attribute)


def install() -> None:
    sys.meta_path.insert(0, _Finder())
