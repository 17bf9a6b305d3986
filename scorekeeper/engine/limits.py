"""The limits of a game and of house rules. Each is above what a real table needs."""

MAX_PLAYERS = 24
MAX_HOLES = 99
MAX_POINTS = 999
MAX_NAME = 40
MAX_FORMER_NAMES = 20
MAX_NOTE = 500
MAX_HAND_TEXT = 400

MAX_ROWS = 4
MAX_COLUMNS = 5
MAX_MATCH_ONCE_CARDS = 12
MAX_RANKS = 40
MAX_COPIES = 99
MAX_DECKS = 9
MAX_CARD_VALUE = 99
MAX_TOTAL = 9999

# The latest time at which a game can start, in milliseconds from 2020. This leaves room for the
# date in the same 64-bit number.
MAX_STARTED = 2**41 - 1
