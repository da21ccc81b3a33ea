"""The limits on input. docs/reference/limits.md lists them, and a test holds the two together."""

from malady.model.errors import InvalidInputError, LimitError

FILE_BYTES = 20_000_000
PDF_BYTES = 500_000_000
PDF_PAGES = 5_000
PDF_PAGE_LETTERS = 100_000
UNPACKED_BYTES = 20_000_000
CELLS = 1_000_000
NESTING = 64
YAML_REPEATS = 2_000_000
UNCLOSED_TAGS = 2_000
STAGES = 50
DICE = 1_000
SIDES = 1_000
NUMBER = 1_000_000
NAME_LENGTH = 200
WORDS_READ = 600
"""In one stage or one rider. Anything longer is kept whole, for the GM to run."""
YEARS = 10_000
RECURRENCE = 1_000
DOSES = 100
DOSES_AT_ONCE = 1_000
CREATURES = 1_000
CONTACTS = 100
PEOPLE = 100_000_000
OUTBREAK_PERIODS = 2_000
CHECKS_PER_COMMAND = 100_000
DICE_PER_COMMAND = 5_000_000
EFFECT_CHAIN = 10
EFFECTS_WAITING = 200
MODIFIER = 1_000
TABLE_ROWS = 40
BALANCED = 1_000
GM_BODY_BYTES = PDF_BYTES + 1_000_000
BACKUP_BODY_BYTES = 500_000_000
PLAYER_BODY_BYTES = 4_096
PUBLIC_REQUEST_BYTES = 32_768
PUBLIC_REQUEST_SECONDS = 10
STRANGERS = 150
FILES_PER_SECOND = 100
PLAYER_REQUESTS = 16
PLAYER_REQUESTS_PER_SECOND = 50
LONG_POLL_SECONDS = 20
TUNNEL_SECONDS = 45
CHAT_LENGTH = 2_000
DROPPED_FILES = 1_000
CARDS = 2_000


def within(what: str, value: int | None, low: int = 0, high: int = NUMBER) -> None:
    """Refuse a number outside its range; None, for "not given", passes."""
    if value is None:
        return
    if value < low:
        raise InvalidInputError(f"{what} cannot be {value}. Give {low:,} or more.")
    if value > high:
        raise LimitError(f"{what} cannot be over {high:,}. Give a smaller number.")
