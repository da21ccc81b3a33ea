"""The phrases for what the victim cannot do."""

import re

from malady.formats.scanner.grammar import Effect, Found, Phrase, holding
from malady.formats.scanner.quoting import EXACT, exact_words
from malady.model import effect_kinds as kinds
from malady.model.affliction import Stage

_UNABLE = r"(?:can't|cannot|can not|can no longer|may not|(?:is |are )?unable to|loses? the ability to)"
_DEED = (
    r"(?:speak|talk|sing|shout|whisper|lie|read|write|communicate|see|hear|smell|taste|breathe|eat|drink|swallow|ingest"
    r"|sleep|rest|wake|awaken|move|walk|run|stand|stride|step|fly|swim|climb|act|react|attack|concentrate|cast|sustain"
    r"|activate|take(?= [a-z ]*actions?)|use|hold|wield|treat|tell|understand|flank|refocus|benefit|attempt(?! to)"
    r"|be (?:woken|awakened|awoken|roused))"
)
_OBJECT = r"(?: (?!(?:and|or|nor|plus)\b)[a-z'-]+){0,8}?"
_BEFORE_A_DEED = re.compile(rf"(?:,? (?:or|nor|and)|,) (?={_DEED}\b)")
# These make it hold only sometimes, or make it a rule about something else.
_LIMITS = re.compile(
    r"\b(?:if|when|whenever|while|unless|until|except|without|for|as long|but|because|due to|during|after|before|again"
    r"|each|every|which|damage|healing|in|at|to (?:fiends|undead)|as (?:its|their|your|the) (?!all))\b"
)
_STANDARD = {
    "talk": "speak",
    "react": "use reactions",
    "take reactions": "use reactions",
    "be awakened": "be woken",
    "be awoken": "be woken",
    "be woken up": "be woken",
}


def _cannot(found: Found) -> Stage | None:
    if found["exact"]:
        return holding(kinds.Cannot(do=exact_words(found.said("exact"))))
    if _LIMITS.search(found["deeds"]) or found.conditions("deeds"):
        return None
    return holding(*(kinds.Cannot(do=_STANDARD.get(deed, deed)) for deed in _BEFORE_A_DEED.split(found.said("deeds"))))


ROWS: tuple[Phrase, ...] = (
    Effect(
        name="inability",
        cues=("can't", "cannot", "can no", "may not", "unable", "ability to"),
        place="clause",
        pattern=rf"{_UNABLE} (?:(?P<exact>{EXACT})"
        rf"|(?P<deeds>{_DEED}{_OBJECT}(?:(?:, {_DEED}{_OBJECT}){{0,4}},? (?:or|nor) {_DEED}{_OBJECT})?))",
        builds=_cannot,
        examples={
            "can't speak or take reactions": (
                'effects = [{ kind = "cannot", do = "speak" }, { kind = "cannot", do = "use reactions" }]'
            )
        },
    ),
    Effect(
        name="no reactions",
        cues=("no reactions",),
        place="clause",
        pattern="no reactions",
        builds=lambda _: holding(kinds.Cannot(do="use reactions")),
        examples={"no reactions": 'effects = [{ kind = "cannot", do = "use reactions" }]'},
    ),
    Effect(
        name="deep sleep",
        cues=("no perception",),
        place="clause",
        pattern=r"(?:with )?no perception checks? to wake(?: up)?",
        builds=lambda _: holding(kinds.Cannot(do="attempt Perception checks to wake up")),
        examples={
            "with no Perception check to wake up": (
                'effects = [{ kind = "cannot", do = "attempt Perception checks to wake up" }]'
            )
        },
    ),
)
