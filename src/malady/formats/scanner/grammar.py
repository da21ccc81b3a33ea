"""The kinds of row in the table of phrases, and how the rows are matched against words.

Every pattern is matched against lower-case words with plain apostrophes. In it, `CONDITION` stands for the name of any
condition that the campaign knows.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from malady.formats.scanner.words import Conditions, end_of, known_conditions
from malady.model.affliction import Affliction, Stage
from malady.model.duration import Duration

CONDITION = "<condition>"
Place = Literal["clause", "opening", "anywhere"]

SUBJECT = re.compile(
    r"(?:but )?"
    r"(?:(?:the |an? )?(?:affected |afflicted |infected |poisoned )?"
    r"(?:(?:target|victim|creature|host)s?|you|it|they)(?:'re|'s)? )?(?:also )?"
    r"(?:(?:is|are|becom(?:es?|ing)|tak(?:es?|ing)|fall(?:s|ing)?|gains?|suffers?|remains?|goes|deals?) )?"
    r"(?:also |knocked |rendered )?"
)
"""The words that may stand before an effect: "the victim also takes"."""
_BETWEEN = re.compile(" (?:with )?")
_AND = re.compile(r"(?:,? and|,) ")


class Found(Struct, frozen=True):
    """A phrase as it was found in some words. `found["dice"]` is a group of its pattern, or "" if that is absent."""

    match: re.Match[str]
    grammar: "Grammar"

    def __getitem__(self, group: str | int) -> str:
        return (self.match[group] or "") if group == 0 or group in self.match.re.groupindex else ""

    def number(self, group: str) -> int | None:
        return int(self[group]) if self[group] else None

    def time(self, group: str) -> Duration | None:
        return Duration.parse(self[group]) if self[group] else None

    def conditions(self, group: str) -> list[str]:
        return self.grammar.conditions.named_in(self[group])

    def effects(self, group: str) -> Stage | None:
        """What a group gives if it is a plain list of effects, for a phrase that is built around others."""
        return self.grammar.plain_list(self[group])


class Phrase(Struct, frozen=True, kw_only=True):
    name: str
    """What `show --explain` and the formats page call it."""
    pattern: str | tuple[str, ...]
    """One wording, or several to try in turn."""
    cues: tuple[str, ...] = ()
    """Words of which any match holds one. They are optional, and spare a slow pattern from searching every sentence."""
    examples: Mapping[str, str]
    """Words, and the TOML keys that they mean. They are tested, and printed on the formats page."""


class Effect(Phrase, frozen=True, kw_only=True):
    """Words that add something to a stage. `place` says where they are looked for.

    - "clause": as one or more whole clauses. It is tried first, so it may hold words like "every" or "whenever".
    - "opening": at the start of a clause. Any "if", "each" or "or" that hangs on it makes it only a note.
    - "anywhere": inside a clause that has no "if". Beside the stages, it sets the affliction's field of the same name.
    """

    place: Place
    builds: Callable[[Found], Stage | None]
    """A stage that holds only what the words add, or None if they turn out not to be this phrase."""
    written: Callable[[Stage], Iterable[str]] | None = None
    """None if another row writes what this one builds."""


class Rule(Phrase, frozen=True, kw_only=True):
    """Words about the affliction as a whole, anywhere in a sentence that has no "if"."""

    builds: Callable[[Found, Affliction], Affliction]
    written: Callable[[Affliction], Iterable[str]] | None = None
    in_stage: bool = False
    """It is looked for inside the stages too."""


class Change(Phrase, frozen=True, kw_only=True):
    """A whole clause after "as stage N" that alters the copy. The result is written out in full."""

    builds: Callable[[Found, Stage], Stage | None]


class Given(Struct, frozen=True):
    """What one effect phrase added, and where its words end."""

    name: str
    stage: Stage
    end: int


Row = TypeVar("Row", bound=Phrase)
Compiled = list[tuple[Row, re.Pattern[str]]]


class Grammar:
    """A table of phrases, compiled for one campaign's conditions as each part is first needed."""

    def __init__(self, phrases: Sequence[Phrase], conditions: Conditions) -> None:
        self.phrases = phrases
        self.conditions = conditions
        # A book says "sickened 1" thousands of times.
        self.opening = lru_cache(maxsize=4096)(self._opening)

    def including(self, conditions: Collection[str]) -> "Grammar":
        return Grammar(self.phrases, known_conditions(self.conditions.extra | frozenset(conditions)))

    def clause(self, words: str, start: int, ends: Collection[int]) -> Given | None:
        """The first "clause" phrase that runs from the start of a clause to one of the ends of a clause."""
        for phrase, pattern in self._clauses:
            match = pattern.match(words, start)
            if match and match.end() in ends and (stage := phrase.builds(Found(match, self))):
                return Given(phrase.name, stage, match.end())
        return None

    def _opening(self, clause: str, start: int = 0) -> tuple[Given, ...]:
        """The effects that a clause opens with, one straight after another."""
        given: list[Given] = []
        position = end_of(SUBJECT, clause, start)
        while effect := self._effect_at(clause, position):
            given.append(effect)
            position = end_of(_BETWEEN, clause, effect.end)
        return tuple(given)

    def plain_list(self, words: str) -> Stage | None:
        """What the words give, if they are nothing but effects with commas and "and" between them."""
        stages, position = [], 0
        while given := self.opening(words, position):
            stages += [effect.stage for effect in given]
            if given[-1].end == len(words):
                return combined(stages)
            position = end_of(_AND, words, given[-1].end)
        return None

    def anywhere(self, clause: str) -> Iterator[tuple[Effect | Rule, Found]]:
        for phrase, pattern in self._anywhere:
            if not phrase.cues or any(map(clause.__contains__, phrase.cues)):
                for match in pattern.finditer(clause):
                    yield phrase, Found(match, self)

    def changes(self, clause: str) -> Iterator[tuple[Change, Found]]:
        for phrase, pattern in self._changes:
            if match := pattern.fullmatch(clause):
                yield phrase, Found(match, self)

    def compiled(self, pattern: str) -> re.Pattern[str]:
        return _compiled(pattern, self.conditions)

    def _effect_at(self, clause: str, position: int) -> Given | None:
        for phrase, pattern in self._openings if position < len(clause) else ():
            if (match := pattern.match(clause, position)) and (stage := phrase.builds(Found(match, self))):
                return Given(phrase.name, stage, match.end())
        return None

    @cached_property
    def _clauses(self) -> Compiled[Effect]:
        return self._rows(self._effects("clause"))

    @cached_property
    def _openings(self) -> Compiled[Effect]:
        return self._rows(self._effects("opening"))

    @cached_property
    def _anywhere(self) -> Compiled[Effect | Rule]:
        rules = [phrase for phrase in self.phrases if isinstance(phrase, Rule)]
        return self._rows([*self._effects("anywhere"), *rules])

    @cached_property
    def _changes(self) -> Compiled[Change]:
        return self._rows([phrase for phrase in self.phrases if isinstance(phrase, Change)])

    def _effects(self, place: Place) -> list[Effect]:
        return [phrase for phrase in self.phrases if isinstance(phrase, Effect) and phrase.place == place]

    def _rows(self, phrases: Iterable[Row]) -> Compiled[Row]:
        return [
            (phrase, self.compiled(pattern))
            for phrase in phrases
            for pattern in ([phrase.pattern] if isinstance(phrase.pattern, str) else phrase.pattern)
        ]


def combined(stages: Sequence[Stage]) -> Stage:
    """One stage that does all that these do. Lists are joined, and of single values the last one given stands."""
    if len(stages) == 1:
        return stages[0]
    fields: dict[str, Any] = {}
    lists: dict[str, list[object]] = {}
    for stage in stages:
        for name, value in filter(itemgetter(1), asdict(stage).items()):
            if isinstance(value, tuple):
                lists.setdefault(name, []).extend(value)
            else:
                fields[name] = value
    for name, items in lists.items():
        # The same damage twice is dealt twice, but anything else is only being repeated.
        fields[name] = tuple(items if name == "damage" else dict.fromkeys(items))
    return Stage(**fields)


@lru_cache(maxsize=1024)
def _compiled(pattern: str, conditions: Conditions) -> re.Pattern[str]:
    return re.compile(pattern.replace(CONDITION, conditions.pattern))
