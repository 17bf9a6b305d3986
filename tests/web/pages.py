"""What tests of the game's pages share."""

import re
from html import unescape


def problem(response, status=422):
    assert response.status_code == status, response.text
    return unescape(re.search(r'class="problem"[^>]*>([^<]*)', response.text)[1])


def fill(owner, game, *holes):
    for hole, hands in enumerate(holes, 1):
        for seat, hand in enumerate(hands, 1):
            assert owner.put(game, hole, seat, hand).status_code == 200


def column(owner, game, field):
    return [player[field] for player in owner.game(game)["players"]]


def player_names(owner):
    return sorted(player["name"] for player in owner.api("GET", "/players").json["players"])
