"""These routes give the list of games, the players' figures, standings, reviews and head starts."""

from typing import Any

from flask import Blueprint, request, url_for

from scorekeeper.engine import Grid
from scorekeeper.engine.stats.records import Appearance
from scorekeeper.engine.stats.results import TO_A_TOTAL, UNKNOWN_LENGTH
from scorekeeper.engine.stats.tally import HandCounts, Tally, summed
from scorekeeper.services.access.links import Role
from scorekeeper.services.history.game_list import PAGE_SIZE, list_games
from scorekeeper.services.history.leaderboard import (
    ANY_RULES,
    Comparison,
    averages_over_time,
    going_out_counts,
)
from scorekeeper.services.history.player_history import (
    Focus,
    NotableHole,
    PersonalBest,
    PlayerHistory,
    player_tallies,
    suggest_head_starts,
)
from scorekeeper.services.history.review import Review, review
from scorekeeper.services.history.variants import PlayedRules
from scorekeeper.services.play.house_rules import find_rules
from scorekeeper.services.play.roster import KnownPlayer
from scorekeeper.web.api import PREFIX
from scorekeeper.web.api.game_data import game_data
from scorekeeper.web.history import query
from scorekeeper.web.setup.gate import group_id, needs
from scorekeeper.wording.leaderboard import who_leads

_Data = dict[str, Any]


def player_data(player: KnownPlayer, tally: Tally) -> _Data:
    return {
        "id": player.id,
        "name": player.name,
        **_sums(tally),
        "hidden": player.hidden,
        "url": url_for("players.show", player_id=player.id, _external=True),
    }


def history_data(history: PlayerHistory) -> _Data:
    handicap = history.handicap
    return player_data(history.player, history.tally) | {
        "handicap": handicap and handicap.per_hole,
        "handicap_games": handicap.games if handicap else 0,
        "streak": history.streaks._asdict(),
        "hands": _hands(summed(HandCounts, history.hands.values())),
        "recent": [_game(each) for each in history.recent],
        "form": [_game(each) for each in history.form],
        "personal_bests": [_best(each) for each in history.bests],
        "head_to_head": [
            {
                "id": each.rival.id,
                "name": each.rival.name,
                "games": each.games,
                "ahead": each.ahead,
                "behind": each.behind,
                "level": each.level,
            }
            for each in history.rivalries
        ],
        "variants": [
            _variant(history.variants[key], tally, history.hands[key])
            for key, tally in history.by_variant.items()
        ],
        "variant": history.focus and _focus(history.focus),
    }


def _sums(tally: Tally) -> _Data:
    names = ("games", "wins", "shared_wins", "contests", "holes", "average")
    return {name: getattr(tally, name) for name in names} | {
        "expected_wins": _rounded(tally.expected_wins),
        "steadiness": tally.spread,
    }


def _rounded(figure: float | None) -> float | None:
    """Takes off the error of adding floats, which depends on the order of the stored games."""
    return figure and round(figure, 9)


def _hands(hands: HandCounts) -> _Data:
    """Gives each count beside the number of hands that it rests on."""
    return {
        "matches": {"count": hands.matches, "hands": hands.grids},
        "went_out": {"count": hands.outs, "hands": hands.outs_known},
        "going_out": _going_out(hands),
        "penalties": {
            "count": hands.outs_punished,
            "hands": hands.outs_at_risk,
            "points": hands.penalty_points,
        },
        "queen_of_spades": {"count": hands.queens, "hands": hands.queen_grids},
    }


def _going_out(hands: HandCounts) -> _Data:
    return {
        "went_out": {"above_others": _rounded(hands.gap_when_out), "holes": hands.outs},
        "did_not": {"above_others": _rounded(hands.gap_when_not_out), "holes": hands.not_outs},
    }


def _variant(variant: PlayedRules, tally: Tally, hands: HandCounts) -> _Data:
    return {
        "rules": variant.title,
        "rules_key": variant.key,
        **_sums(tally),
        "hands": _hands(hands),
    }


def _where(appearance: Appearance) -> _Data:
    day = appearance.result.played_on
    return {"game": appearance.uuid, "date": day and day.isoformat()}


def _game(appearance: Appearance) -> _Data:
    result = appearance.result
    return _where(appearance) | {
        "rules_key": result.rules_key,
        "outcome": result.outcome.value,
        "place": result.place,
        "players": result.players,
        "total": result.card_total,
    }


def _best(best: PersonalBest) -> _Data:
    return {
        "rules": best.variant.title,
        "rules_key": best.variant.key,
        "holes": None if best.length in (TO_A_TOTAL, UNKNOWN_LENGTH) else best.length,
        "ends_at": best.variant.rules.ends_at if best.length == TO_A_TOTAL else None,
        "games": best.games,
        "best": _where(best.best) | {"total": best.best.result.total},
        "worst": _where(best.worst) | {"total": best.worst.result.total},
    }


def _hole(hole: NotableHole) -> _Data:
    entry = hole.score.entry
    return _where(hole.appearance) | {
        "hole": hole.number,
        "score": hole.score.played_points,
        "cards": str(entry) if isinstance(entry, Grid) else None,
    }


def _focus(focus: Focus) -> _Data:
    return _variant(focus.variant, focus.tally, focus.hands) | {
        "rank": focus.rank and focus.rank[0],
        "recent_form": focus.form,
        "best_hole": focus.best_hole and _hole(focus.best_hole),
        "trend_by": focus.trend.span.name.lower(),
        "trend": [
            {
                "date": each.day and each.day.isoformat(),
                "average": each.average,
                "holes": each.holes,
            }
            for each in focus.trend.points
        ],
        "hole_scores": [band._asdict() for band in focus.bands],
    }


def standings_data(compared: Comparison) -> _Data:
    names, lead = compared.setting.names, compared.lead
    outs, over_time = going_out_counts(compared), averages_over_time(compared)
    return {
        "players": [
            {
                "id": each.player_id,
                "name": names[each.player_id],
                **_sums(each.tally),
                "place": place,
                "wins_against_expected": _rounded(each.tally.wins_against_expected),
                "handicap": each.handicap,
                "recent_form": each.form,
                "going_out": _going_out(outs.get(each.player_id, HandCounts())),
                "over_time": [
                    over_time.averages.get(each.player_id, {}).get(n)
                    for n in range(len(over_time.stretches))
                ],
            }
            for place, each in compared.board.entries
        ],
        "by": compared.board.measure.value,
        "games_for_a_place": compared.board.games,
        "lead": lead
        and {
            "players": [names[each.player_id] for each in lead.leaders],
            "by": lead.measure.value,
            "more_than_luck": lead.is_clear,
            "sentence": who_leads(lead, names),
        },
        "stretches": [
            [day.isoformat()[: 7 if over_time.by_month else None] for day in stretch]
            for stretch in over_time.stretches
        ],
    }


def review_data(found: Review) -> _Data:
    names, improved, pair = found.setting.names, found.most_improved, found.closest_rivalry
    record, hole = found.best_hand or (None, None)
    holders = [names[each.result.player_id] for each in record.holders] if record else []
    return {
        "rules_key": found.setting.key or None,
        "champions": [names[each.player_id] for each in found.board.leaders],
        "most_improved": improved
        and {
            "name": names[improved.player_id],
            "games": improved.games,
            "before": float(improved.before),
            "after": float(improved.after),
        },
        "best_hand": hole and _hole(hole) | {"players": holders},
        "closest_rivalry": pair
        and {
            "players": [names[pair.player_id], names[pair.rival_id]],
            "ahead": [pair.ahead, pair.behind],
            "level": pair.level,
        },
    }


blueprint = Blueprint("api_history", __name__, url_prefix=PREFIX)


@blueprint.get("/games")
@needs(Role.VIEWER)
def games() -> dict[str, Any]:
    limit, after = query.whole_number("limit"), request.args.get("after", "")
    page = list_games(
        group_id(), query.chosen_games(), after, PAGE_SIZE if limit is None else limit
    )
    same: dict[str, Any] = {**query.filter_arguments(), "limit": limit}
    return {
        "games": [game_data(stored) for stored in page.games],
        "next": page.following and url_for(".games", **same, after=page.following, _external=True),
    }


@blueprint.get("/players")
@needs(Role.VIEWER)
def players() -> dict[str, Any]:
    tallies = player_tallies(group_id(), query.chosen_dates().period)
    return {"players": [player_data(*each) for each in tallies]}


@blueprint.get("/players/<int:player_id>")
@needs(Role.VIEWER)
def player(player_id: int) -> dict[str, Any]:
    return history_data(query.chosen_player(player_id, query.chosen_dates()))


@blueprint.get("/standings")
@needs(Role.VIEWER)
def standings() -> dict[str, Any]:
    return standings_data(query.chosen_comparison(query.chosen_dates(), default_rules=ANY_RULES))


@blueprint.get("/review")
@needs(Role.VIEWER)
def review_of_period() -> dict[str, Any]:
    dates = query.chosen_dates()
    return review_data(review(group_id(), query.chosen_rules(), dates.period, dates.fewest_games))


@blueprint.get("/head-starts")
@needs(Role.VIEWER)
def head_starts() -> dict[str, Any]:
    rules = find_rules(group_id(), request.args.get("rules") or "six", request.args.getlist("with"))
    names, holes = request.args.getlist("player"), query.whole_number("holes")
    suggestion = suggest_head_starts(group_id(), rules, names, holes)
    return {"head_starts": suggestion.head_starts, "explanation": suggestion.explanation}
