"""The words that we recognise in a column's heading or a row's label."""

import re
import unicodedata
from enum import Enum


class Word(Enum):
    """What a heading means. Each value lists its spellings, in the form that `plain` gives.

    A spelling must not be a likely name, or that player's column would not be read as scores.
    """

    DATE = (
        "date, dates, when, played on, timestamp, datetime, datum, dato, fecha, data, "
        "дата, 日付, 日期, 날짜"
    )
    YEAR = "year, season, jahr, jaar, annee"
    GAME = (
        "game, match, gameid, week, event, occasion, session, sitting, spiel, partie, partida, "
        "partita, spel, spil, spill, jeu, juego, игра"
    )
    HOLE = "hole, hand, deal, h, loch, bahn, trou, hoyo, buca, buraco, hul, лунка, ホール"
    # Some people use these words for a hole, and others for a game.
    ROUND = (
        "round, rounds, rd, rnd, turn, no, nr, number, num, id, #, runde, ronde, runda, ronda, "
        "rodada, manche, omgang, раунд"
    )
    PLAYER = (
        "player, players, name, names, who, person, golfer, team, spieler, joueur, jugador, "
        "giocatore, jogador, speler, spelare, spiller, nom, nombre, nome, naam, namn, navn, "
        "игрок, имя, 名前"
    )
    SCORE = (
        "score, scores, points, pts, strokes, value, result, hole score, round score, hand score, "
        "punkte, puntos, punti, pontos, punten, poang, poeng, point, очки"
    )
    TOTAL = (
        "total, totals, tot, ttl, sum, final, overall, gross, summe, gesamt, ergebnis, endstand, "
        "totaal, totale, totalt, summa, somme, suma, i alt, итого, всего, сумма, 合計, 合计, "
        "합계, \u03c3, ∑"
    )
    SUBTOTAL = (
        "out, in, subtotal, front, back, front nine, back nine, front 9, back 9, first nine, "
        "second nine, first 9, second 9, last 9, 1st 9, 2nd 9, f9, b9, half, halfway, first half, "
        "second half, zwischensumme, zwischenstand"
    )
    # The sum of a month or a year, such as "2016 total". `read_cell` recognises these.
    PERIOD = "period total"
    RUNNING = "running, cumulative, cum, so far"
    HEAD_START = "head start, headstart"
    EXTRA = "penalty, penalties, fine, fines, strafe, strafpunkte, bonus, handicap, hcp"
    TIME = "time, start time, started, time of day, uhrzeit, heure, hora"
    RULES = "rules, variant, variation, version, game type, regeln"
    LENGTH = "holes, holes played, of holes"
    STATUS = "status"
    NOTE = (
        "note, notes, comment, comments, remark, remarks, memo, title, notiz, bemerkung, kommentar"
    )
    # Figures that are worked out from many games.
    SUMMARY = (
        "average, averages, avg, mean, median, wins, losses, games, played, best, worst, highest, "
        "lowest, minimum, maximum, count, schnitt, durchschnitt, siege, moyenne"
    )
    # Headings of columns that hold no scores, such as Dealer or Duration.
    ASIDE = (
        "winner, winners, won, loser, dealer, went out, who went out, knocker, knocked, place, "
        "rank, position, pos, seat, par, location, where, venue, host, day, weekday, month, "
        "duration, minutes, mins, length, margin, diff, difference, lead, leader, gewinner, "
        "sieger, platz, geber, ort, gagnant, ganador, winnaar, won by, lost by, winning margin, "
        "gap, spread, behind, differenz, abstand, vorsprung, ecart, diferencia, differenza, "
        "verschil, dauer, minuten, duree, duracion, hours, stake, stakes, bets, wager, pot, prize, "
        "money, winnings, payout, paid, owed, owes, buy in, einsatz, mise, apuesta, cards, deck, "
        "decks, packs, jokers, karten, cartes, cartas, target, goal, limit, ziel, beers, drinks, "
        "temp, temperature, weather, streak, not counted, holes not counted"
    )


HOLE_WORDS = (Word.HOLE, Word.ROUND)

_WORDS = {phrase: word for word in Word for phrase in word.value.split(", ")}
# In a phrase of several known words, the earliest in this list decides: "Total points" is a total.
_BY_STRENGTH = [Word.RUNNING, Word.DATE, Word.SUBTOTAL, Word.RULES, Word.NOTE, Word.SUMMARY]
_BY_STRENGTH += [Word.ASIDE, Word.TIME, Word.TOTAL, Word.EXTRA, Word.SCORE, Word.PLAYER, Word.HOLE]
# These words do not change a phrase's meaning: "Hole no" is "Hole", and "Grand total" is "Total".
_FILLER = {"of", "the", "per", "s", "grand", "first", "last", "nine", "9", "18", "golf", "card"}
_FILLER |= {"no", "nr", "number", "num", "id", "#"}
# As in "Duration (min)" and "Cards used".
_UNITS = {"min", "hr", "hrs", "eur", "usd", "gbp", "used", "dealt", "each"}
_WINNER = {"winner", "winners", "won", "won by", "who won", "gewinner", "sieger", "gagnant"}
_WINNER |= {"ganador", "winnaar"}

_NUMBER_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen"
)
_COUNTS = {word: count for count, word in enumerate(_NUMBER_WORDS.split(), 1)}
_NUMBERED = re.compile(
    rf"(?P<before>\D*?) ?(?P<count>[0-9]{{1,5}}|(?<= )(?:{'|'.join(_COUNTS)}))"
    r"(?P<ordinal>st|nd|rd|th)?(?: (?P<after>\D+))?"
)
_ABBREVIATIONS = {"r": Word.ROUND, "g": Word.GAME, "p": Word.PLAYER, "hal": Word.HOLE}
_ALSO_NAMES = {"day", "host", "memo", "summa", "suma", "jeu", "dato", "data", "ronda", "deal", "h"}
_ALSO_NAMES |= {"gap", "ort", "nom", "hul", "ziel", "hora", "rd"}
_NO_SCORE = {"", "x", "n a", "na", "dnp", "away", "absent", "none", "null", "did not play"}


def plain(text: str) -> str:
    """Returns the text in lower case, without accents, and with spaces for punctuation."""
    if not text.isascii():
        parts = unicodedata.normalize("NFKD", text)
        text = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", parts))
    return " ".join(re.findall(r"[^\W_]+|[#∑]", text.casefold()))


def word_of(phrase: str) -> Word | None:
    """Returns what a `plain` phrase means, or None if it has a word that we do not know."""
    if phrase in _WORDS:
        return _WORDS[phrase]
    parts = [part for part in phrase.split() if part not in _FILLER]
    if len(parts) > 1 and parts[-1] in _UNITS and _WORDS.get(" ".join(parts[:-1])) is Word.ASIDE:
        return Word.ASIDE
    if word := _WORDS.get(" ".join(parts)):
        return word
    words = {Word.SUBTOTAL if part == "sub" else _WORDS.get(part) for part in parts}
    if None in words:
        return None
    return next((word for word in _BY_STRENGTH if word in words), None)


def means_winner(text: str) -> bool:
    return plain(text) in _WINNER


def numbered(phrase: str) -> tuple[Word, int] | None:
    """Splits a `plain` phrase such as "hole 4", "r4" or "4th" into its word and its number."""
    found = _NUMBERED.fullmatch(phrase)
    if not found:
        return None
    if rest := f"{found['before']} {found['after'] or ''}".strip():
        word = _ABBREVIATIONS.get(rest) or word_of(rest)
    else:
        word = Word.ROUND if found["ordinal"] else None
    # "Hole 4 score" is hole 4.
    if word is Word.SCORE and word_of(found["before"]) in HOLE_WORDS:
        word = Word.HOLE
    return (word, _COUNTS.get(found["count"]) or int(found["count"])) if word else None


def means_no_score(text: str) -> bool:
    """Whether the text is empty, a dash, or a word such as "away".

    A question mark does not count. It stands for a score that nobody knows.
    """
    return plain(text) in _NO_SCORE and not re.search(r"[^-\w\s/.–—−]", text)


def may_be_a_name(text: str) -> bool:
    """Whether a known word could also be someone's name, as Day and Host could."""
    return text.lower() in _ALSO_NAMES


def is_taken_off(text: str) -> bool:
    """Whether points under this heading lower a total, as a bonus does and a penalty does not."""
    return not {"bonus", "handicap", "hcp"}.isdisjoint(plain(text).split())
