"""The most that one file may hold. These limits bound the memory that an import needs."""

from scorekeeper.engine import InputError

MEGABYTE = 1024 * 1024
MAX_FILE_MEGABYTES = 20
MAX_FILE_BYTES = MAX_FILE_MEGABYTES * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE

MAX_GAMES = 20_000
MAX_SEATS = 80_000
MAX_SCORES = 1_000_000
MAX_NAMES = 2_000
MAX_RULES = 2_000

MAX_ROWS = 400_000
# This one counts empty rows too. It is the last row of an Excel sheet.
LAST_ROW = 1_048_576
MAX_COLUMNS = 2_000
MAX_CELLS = 2_000_000
MAX_DIFFERENT_CELLS = 150_000
MAX_TABS = 2_000
# The rows of an export's Hands tab. They take about half of `MAX_FILE_BYTES`, and the Scores tab of
# the largest history that can be imported takes most of the rest.
MAX_EXPORTED_HANDS = 250_000

MAX_JSON_DEPTH = 32
MAX_JSON_PARTS = 800_000
MAX_JSON_VALUES = 3_000_000

MAX_QUESTIONS = 40
MAX_WARNINGS = 200
# A preview has a list of our players for each new name, so its size is the product of these two.
MAX_NAMES_ASKED = 60
MAX_PLAYERS_OFFERED = 200


class TooLargeError(InputError):
    """The file is past a limit. `fault` says which, and `advice` what to do."""

    def __init__(self, fault: str, advice: str = "") -> None:
        super().__init__(f"{fault} {advice}".strip())
        self.fault = fault


def too_many(limit: int, things: str) -> TooLargeError:
    return TooLargeError(
        f"A file can hold at most {limit:,} {things}, and this one has more.",
        "Split it, and import the parts one by one.",
    )
