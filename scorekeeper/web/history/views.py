"""These views show the group's games, standings and records, and a game's result."""

from dataclasses import dataclass, field

from flask import Blueprint, Response, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine import InputError
from scorekeeper.engine.stats.highlights import Feat, Highlight, highlights, improved
from scorekeeper.engine.stats.periods import Season
from scorekeeper.engine.stats.results import record_totals
from scorekeeper.services.access.links import Role
from scorekeeper.services.history import game_list, printing, rankings, results
from scorekeeper.services.history.leaderboard import (
    Comparison,
    averages_over_time,
    going_out_counts,
)
from scorekeeper.services.history.seasons import all_seasons
from scorekeeper.services.history.variants import variants_played
from scorekeeper.services.play.roster import players_by_id
from scorekeeper.sheets.charts import over_time_chart
from scorekeeper.sheets.pages.standings import StandingsTable, standings_sheet
from scorekeeper.store.facts import StoredGame
from scorekeeper.store.history import anyone_played_alone
from scorekeeper.store.loading import Filter
from scorekeeper.web.history import days, query, review, seasons, sharing
from scorekeeper.web.printing.replies import chosen_paper, sheet_response
from scorekeeper.web.setup.gate import group_id, needs
from scorekeeper.wording import highlights as highlight_words
from scorekeeper.wording import history as words
from scorekeeper.wording import leaderboard as board_words

GAMES_SHOWN = 10

blueprint = Blueprint("history", __name__)
blueprint.register_blueprint(days.blueprint)
blueprint.register_blueprint(review.blueprint)
blueprint.register_blueprint(seasons.blueprint)
blueprint.add_app_template_global(words, "history_words")  # type: ignore[arg-type]
blueprint.add_app_template_global(board_words, "board_words")  # type: ignore[arg-type]
blueprint.add_app_template_global(query.PERIODS, "PERIODS")  # type: ignore[arg-type]
blueprint.add_app_template_global(highlight_words, "highlight_words")  # type: ignore[arg-type]


@blueprint.get("/games")
@needs(Role.VIEWER)
def games() -> ResponseReturnValue:
    page, problem = None, ""
    try:
        page = game_list.list_games(group_id(), query.chosen_games(), request.args.get("after", ""))
    except InputError as error:
        problem = str(error)
    html = render_template(
        "history/games.html",
        page=page,
        message=problem,
        players=players_by_id(group_id()),
        variants=variants_played(group_id()),
        chosen=query.filter_arguments(),
    )
    return html, 422 if problem else 200


@blueprint.get("/leaderboard")
@needs(Role.VIEWER)
def leaderboard() -> ResponseReturnValue:
    dates, problem = query.dates_or_problem()
    compared = query.chosen_comparison(dates)
    table, who_leads = _standings(compared, dates)
    # A picture has no headings, so its line must name the figure that it shows.
    measure, lead = compared.board.measure, compared.lead
    line = who_leads if not lead or lead.measure is measure else f"The standings by {measure}"
    over_time = averages_over_time(compared)
    return query.period_page(
        "history/leaderboard.html",
        dates,
        problem,
        compared=compared,
        who_leads=who_leads,
        going_out=going_out_counts(compared),
        over_time=over_time,
        chart=over_time_chart(over_time, {row.player_id: row.name for row in table.rows}),
        picture=sharing.standings_picture(table, line),
    )


@blueprint.get("/leaderboard/sheet.pdf")
@needs(Role.VIEWER)
def leaderboard_sheet() -> Response:
    dates = query.chosen_dates()
    compared = query.chosen_comparison(dates)
    table, who_leads = _standings(compared, dates)
    others = board_words.other_meanings(compared.board.measure)
    table = table._replace(rule=f"{who_leads} {table.rule} {others}")
    return sheet_response(standings_sheet(table, chosen_paper()))


def _standings(compared: Comparison, dates: query.Dates) -> tuple[StandingsTable, str]:
    """Gives the leaderboard in words, and the sentence that says who leads."""
    table = printing.leaderboard_table(compared.setting, compared.board, dates.title, dates.detail)
    return table, board_words.who_leads(compared.lead, compared.setting.names)


@blueprint.get("/records")
@needs(Role.VIEWER)
def records() -> ResponseReturnValue:
    dates, problem = query.dates_or_problem()
    setting, found = rankings.group_records(group_id(), query.chosen_rules(), dates.period)
    return query.period_page("history/records.html", dates, problem, setting=setting, records=found)


@blueprint.app_template_global()
def group_seasons() -> dict[int, Season]:
    return all_seasons(group_id())


@blueprint.app_template_global()
def has_solo_games() -> bool:
    return anyone_played_alone(group_id())


@blueprint.get("/solo")
@needs(Role.VIEWER)
def solo() -> ResponseReturnValue:
    dates, problem = query.dates_or_problem()
    alone = Filter(first=dates.period.first, last=dates.period.last, alone=True)
    return query.period_page(
        "history/solo.html",
        dates,
        problem,
        tables=rankings.solo_bests(group_id(), dates.period),
        page=game_list.list_games(group_id(), alone, size=GAMES_SHOWN),
    )


@dataclass(frozen=True, slots=True)
class GameExtras:
    """What the history adds to a game's page. A game in progress has only a `chase`."""

    chase: results.Chase | None
    highlights: list[Highlight] = field(default_factory=list)
    picture: sharing.Picture | None = None
    celebrated: bool = False
    shares_its_day: bool = False


@blueprint.app_template_global()
def game_extras(stored: StoredGame) -> GameExtras | None:
    """Templates call this after every save, so it makes no query for a table in mid-game."""
    if not (stored.card.finished or stored.game.solo):
        return None
    # Two templates of one page call this, so the answer is kept for the request.
    known: dict[tuple[int, str], GameExtras] = g.setdefault("game_extras", {})
    if (key := (stored.id, stored.stamp)) not in known:
        known[key] = _extras(stored)
    return known[key]


def _extras(stored: StoredGame) -> GameExtras:
    card, chase = stored.card, results.solo_chase(stored)
    if not card.finished:
        return GameExtras(chase)
    past = results.past_of(stored)
    found = highlights(card, past)
    # The shared text names every new best, even one that is not among the highlights.
    bests = [card.game.seat(each).name for each in improved(record_totals(card), past.bests)]
    remarks = [highlight_words.remark(each) for each in found if each.feat != Feat.PERSONAL_BEST]
    text = words.chat_result(card, bests, [f"{title}: {text}" for title, text in remarks])
    celebrated = bool(card.winners or bests)
    picture = sharing.result_picture(stored, found, text, trophy=celebrated)
    return GameExtras(chase, found, picture, celebrated, game_list.shares_its_day(stored))
