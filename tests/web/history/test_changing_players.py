"""Players are renamed, merged and hidden from their pages."""

from scorekeeper.services.play.roster import known_players
from tests.history import game, id_of, store
from tests.web.history.pages import hidden_fields, words


def test_renaming_keeps_what_was_typed_and_names_stay_text(client_for, group):
    store(group, game(Ann=[1, 1], Bo=[2, 2]))
    scorer, page = client_for("scorer"), f"/players/{id_of(group, 'Ann')}"
    refused = scorer.post(f"{page}/rename", {"name": "bO"})
    assert (refused.status_code, 'value="bO"' in refused.text) == (422, True)
    assert scorer.post(f"{page}/rename", {"name": '"><i>A'}).location == page
    for path in (page, f"{page}/change", "/players", "/games", "/leaderboard", "/records"):
        assert "&#34;&gt;&lt;i&gt;A" in scorer.text(path)
        assert "<i>A" not in scorer.text(path)


def test_only_the_owner_merges_and_is_asked_first(owner, client_for, group):
    store(group, game(Ann=[1], Bo=[2]), game(Annie=[1], Bo=[2]))
    ann, annie, bo = (id_of(group, name) for name in ("Ann", "Annie", "Bo"))
    path = f"/players/{annie}/merge?into={ann}"
    assert client_for("scorer").post(path).status_code == 403
    assert "You can undo this" in owner.text(path)
    assert len(known_players(group)) == 3
    refused = owner.post(f"/players/{annie}/merge?into={bo}")
    assert (refused.status_code, "played each other" in refused.text) == (422, True)
    assert owner.post(path).location == f"/players/{ann}"
    assert "Games 2" in words(owner.text(f"/players/{ann}"))
    assert owner.get(f"/players/{annie}").location == f"/players/{ann}"


def test_a_hidden_player_is_folded_away_until_shown_again(owner, client_for, group):
    store(group, game(Ann=[1], Bo=[2]))
    page = f"/players/{id_of(group, 'Bo')}"
    assert client_for("viewer").post(f"{page}/hide").status_code == 403
    owner.post(f"{page}/hide")
    assert "1 hidden player Bo" in words(owner.text("/players"))
    assert "Head to head" not in owner.text(f"/players/{id_of(group, 'Ann')}")
    owner.post(f"{page}/unhide")
    assert "hidden player" not in owner.text("/players")


def test_a_rename_from_a_page_left_open_does_not_undo_another(owner, group):
    store(group, game(Ann=[1], Bo=[2]))
    path = f"/players/{id_of(group, 'Ann')}"
    left_open = hidden_fields(owner.text(f"{path}/change"))
    owner.post(f"{path}/rename", {"name": "Annie"})
    refused = owner.post(f"{path}/rename", left_open | {"name": "Nan"})
    assert (refused.status_code, "is now “Annie”" in refused.text) == (409, True)


def test_a_merge_sent_twice_is_answered_alike(owner, group):
    store(group, game(Ann=[1], Bo=[2]), game(Annie=[1], Bo=[2]))
    path = f"/players/{id_of(group, 'Annie')}/merge?into={id_of(group, 'Ann')}"
    form = hidden_fields(owner.text(path))
    assert {owner.post(path, form).location for _ in range(2)} == {
        f"/players/{id_of(group, 'Ann')}"
    }
