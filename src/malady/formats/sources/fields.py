"""Turns labelled values, such as a row of a table or a map in YAML or JSON, into the lines of a stat block."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from malady import data
from malady.formats.scanner import Passage, Title
from malady.formats.scanner.quoting import quote
from malady.formats.scanner.words import TIME, TRAITS
from malady.formats.sources.labels import KINDS, Label, Meaning, label
from malady.formats.sources.values import items, keyword, number, words
from malady.model.duration import SPELLINGS
from malady.model.effects import DAMAGE_TYPES
from malady.model.names import listed, quoted

Pairs = Iterable[tuple[str, Any]]

STAGE_LINE = re.compile(r"(?i)(?<!\b(?:a[st]|of|to|in) )(?<![a-z])stages?\W{0,3}(?:1(?![0-9,])|one\b)(?=\W*+\w)")
"""The first stage of a block, and not a mention of it."""

_YES = ("true", "yes", "y", "x", "1", "on", "✓", "✔")
_NO = ("false", "no", "n", "0", "off")
_NOTHING = re.compile(r"(?i)[-–— ]*|n/?a|null")
_BARE_NUMBER = re.compile(r"[-+]?[0-9]+(?:d[0-9]+)?")
_SOUNDS_LIKE_A_RULE = re.compile(r"(?i)[0-9]d[0-9]|\bdc\b|[0-9] ?(?:round|min|hour|day|week)|^[0-9]+$|^true$")
_LEVEL = re.compile(r"(?i)(?:(?:level|lvl|creature|item|hazard|spell|rank) )?([-–−]?[0-9]{1,9})(?:st|nd|rd|th|\+|\.)?")
_ONLY_TRAITS = re.compile(r"\([a-zA-Z, -]{3,200}\)[;.]?")
_TRAITS_FIRST = re.compile(r"\A[^\w(\[]{0,5}\(([^()]{1,2000})\);? *")
# The keys of a small map such as {"dice": "1d6", "type": "fire"}, in the order in which it is said aloud.
_SPOKEN_ORDER = (
    *("name", "slug", "condition", "text", "dice", "formula", "amount", "count", "number", "value", "persistent"),
    *("type", "damage type", "save", "statistic", "unit", "dc"),
)


def spoken(value: Any) -> str:
    """Any value as words: `{"sickened": 1}` is "sickened 1", and `{"value": 2, "unit": "days"}` is "2 days"."""
    if isinstance(value, list):
        return ", ".join(filter(None, map(spoken, value)))
    if isinstance(value, dict):
        parts = {label(key).words: said for key, inner in value.items() if (said := spoken(inner))}
        if not parts.keys() <= set(_SPOKEN_ORDER):
            return ", ".join(filter(None, (_named_value(key, said) for key, said in parts.items())))
        parts |= {key: _named_value(key, parts[key]) for key in ("persistent", "dc") if key in parts}
        return " ".join(parts[key] for key in _SPOKEN_ORDER if parts.get(key))
    if (whole := number(value)) is not None:
        return str(whole)
    said = str(value).lower() if isinstance(value, bool | float) else words(value)
    return "" if _NOTHING.fullmatch(said) else said


def _named_value(name: str, said: str) -> str:
    if said.lower() in ("true", "yes"):
        return name
    return "" if said.lower() in ("false", "no") else f"{name} {said}"


class Fields:
    """One entry's values, sorted by what their labels mean. `plain` takes the markup out of a value."""

    def __init__(self, pairs: Pairs, plain: Callable[[str], str] = str) -> None:
        self._plain = plain
        self._values: dict[Meaning, list[tuple[str, Any]]] = defaultdict(list)
        for key, value in pairs:
            if spoken(value):
                self._values[label(key).meaning].append((" ".join(key.split()), value))

    def has(self, *meanings: Meaning) -> bool:
        return any(self._values.get(meaning) for meaning in meanings)

    @property
    def has_stages(self) -> bool:
        return self.has("stages", "in a stage")

    @property
    def has_stage_lines(self) -> bool:
        """Whether a description holds the stages, or the whole stat block, as running text."""
        texts = (spoken(value) for meaning in ("description", "effect") for _, value in self._values[meaning])
        return any(STAGE_LINE.search(text) and (not self.has_stages or "Saving Throw" in text) for text in texts)

    @property
    def is_a_block(self) -> bool:
        lasting_effect = self.has("effect") and (self.has("save", "dc") or "curse" in self._traits())
        return self.has_stages or self.has_stage_lines or self.has("toxin") or lasting_effect

    def title(self) -> Title:
        level = _LEVEL.fullmatch(self._first("level"))
        kinds = " ".join(spoken(value) for _, value in self._values["traits"]).lower()
        return Title(
            name=self._name() or None,
            kind="spell" if re.search(r"(?:^|[ /])spells?\b", kinds) else "affliction",
            level=int(re.sub("[–−]", "-", level[1])) if level else None,
            traits=tuple(dict.fromkeys(self._traits())),
            source=self._first("source") or None,
            owner=self._first("owner") or None,
        )

    def passage(self, title: Title) -> Passage:
        return Passage("\n".join(self.lines()), title, tuple(self._warnings()))

    def lines(self) -> Iterator[str]:
        """Everything but the title. The stages come last, so that no other field is taken for a part of them."""
        yield from (f"{key} {spoken(value)}" for key, value in self._values["unknown"] if _names_a_block(value))
        yield from self.save_line()
        yield from self.time_lines()
        yield from (f"{label(key).words}: {_with_unit(label(key), said)}" for key, said in self._said("toxin"))
        unknown = [(f"{key}: {said}", bool(_SOUNDS_LIKE_A_RULE.search(said))) for key, said in self._unknown()]
        yield from (f"Special: {quote(field)}" for field, is_a_rule in unknown if is_a_rule)
        flavour = [field for field, is_a_rule in unknown if not is_a_rule]
        for key, said in self._said("special"):
            yield f"Special: {key.capitalize()}: {said}" if key.lower() in ("cure", "treatment") else f"Special: {said}"
        if source := self._first("source"):
            yield f"Source: {quote(source)}"
        if self.has_stage_lines or not self.is_a_block:
            yield from (f"Description: {quote(field)}" for field in flavour)
            for _, value in (*self._values["description"], *self._values["effect"]):
                text = "\n\n".join(map(spoken, items(value)))
                yield _TRAITS_FIRST.sub(r"Traits: \1\n", self._plain(text)).strip()
            return
        if flavour := [*(said for _, said in self._said("description")), *flavour]:
            yield f"Description: {quote(' '.join(flavour))}"
        yield from (f"{'Special' if self.has_stages else 'Effect'}: {said}" for _, said in self._said("effect"))
        yield from self._stages()

    def save_line(self) -> Iterator[str]:
        saves = [*self._said("save"), *self._said("dc")]
        if saves:
            name = "Saving Throw" if any("throw" in key.lower() for key, _ in saves) else "Save"
            yield f"{name}: {' '.join(dict.fromkeys(part for pair in saves for part in _save_parts(*pair)))}"

    def time_lines(self) -> Iterator[str]:
        for meaning in ("onset", "maximum duration", "duration", "interval"):
            yield from (f"{meaning.title()}: {_with_unit(label(key), said)}" for key, said in self._said(meaning))

    def _words(self, value: Any) -> str:
        return " ".join(self._plain(spoken(value)).split()).strip(";")

    def _said(self, meaning: Meaning) -> list[tuple[str, str]]:
        return [(key, self._words(value)) for key, value in self._values[meaning]]

    def _first(self, meaning: Meaning) -> str:
        return next((said for _, said in self._said(meaning)), "")

    def _name(self) -> str:
        names = sorted(self._said("name"), key=lambda pair: "name" not in pair[0].lower())
        return next((said for _, said in names if said.lower() not in (*_YES, *_NO)), "")

    def _traits(self) -> list[str]:
        traits = [trait for key, said in self._said("traits") for trait in _traits_in(label(key), said)]
        if self._first("virulent").lower() in (*_YES, "virulent"):
            traits.append("virulent")
        # A column headed "Poison" holds either the names of poisons, or yes and no.
        for key, said in self._said("name"):
            if said.lower() in _YES or (said.lower() not in _NO and not set(KINDS).intersection(traits)):
                traits += [kind for kind in KINDS if label(key).words.startswith(kind)]
        return traits

    def _unknown(self) -> list[tuple[str, str]]:
        return [(key, said) for key, said in self._said("unknown") if not _names_a_block(said)]

    def _warnings(self) -> Iterator[str]:
        if unknown := [quoted(key) for key, _ in self._unknown()]:
            yield (
                f"Malady does not know {listed(unknown)} in this layout, so those words are shown and not applied. "
                'Use a label that it knows, such as "Notes".'
            )
        unread = [pair for pair in self._said("virulent") if pair[1].lower() not in (*_YES, *_NO, "virulent")]
        unread += [pair for pair in self._said("level") if not _LEVEL.fullmatch(pair[1])]
        for key, said in (*unread, *self._said("stage")):
            yield f"Cannot read {quoted(f'{key}: {said}')}, so it was left out."

    def _stages(self) -> Iterator[str]:
        for _, stages in self._values["stages"]:
            yield from self._listed_stages(stages)
        numbered: dict[int, list[tuple[str, Any]]] = defaultdict(list)
        for key, value in self._values["in a stage"]:
            column = label(key)
            numbered[column.stage] += value.items() if isinstance(value, dict) else [(column.words, value)]
            numbered[column.stage] += [("interval", column.bracketed)] if not column.words else []
        yield from (stage_line(place, numbered[place], self._words) for place in sorted(numbered))

    def _listed_stages(self, stages: Any) -> Iterator[str]:
        if isinstance(stages, dict):
            stages = [{key: stage} for key, stage in stages.items()]
        elif not isinstance(stages, list):
            text = self._plain(spoken(stages))
            if STAGE_LINE.search(text):
                yield text
                return
            stages = [stage for stage in re.split(r"\n|(?<=\))[;,] | \| ", text) if stage.strip()]
        for place, stage in enumerate(stages, 1):
            if not isinstance(stage, dict):
                yield stage_line(place, [("effect", stage)], self._words)
            elif len(stage) == 1 and (keyed := _stage_number(next(iter(stage)))):
                [inner] = stage.values()
                yield stage_line(keyed, inner.items() if isinstance(inner, dict) else [("effect", inner)], self._words)
            else:
                yield stage_line(place, stage.items(), self._words)


def stage_line(place: int, parts: Pairs, said: Callable[[Any], str] = spoken) -> str:
    """One stage from its labelled parts. `place` numbers a stage that does not give its own number."""
    marker, interval = str(place), ""
    effects: list[str] = []
    for key, value in parts:
        part, text = label(key), " ".join(said(value).split())
        if not text:
            continue
        if part.meaning == "stage" or part.words in ("number", "no", "#"):
            marker = re.sub(r"(?i)^stages? ?|[.:]$", "", text)
        elif re.search("[0-9]", key) and part.meaning == "unknown":
            # YAML takes the words before any colon for a key.
            effects.append(f"{key} ({text})" if re.fullmatch(TIME, text) else f"{key}: {text}")
        elif part.words in DAMAGE_TYPES or part.words.removesuffix(" damage") in DAMAGE_TYPES:
            effects.append(f"{text} {part.words}")
        elif part.words in SPELLINGS:
            interval = f" ({text} {part.words})"
        elif re.search("interval|duration|time|length|lasts", part.words):
            interval = f" ({_with_unit(part, text.strip('()'))})"
        elif part.words in ("damage type", "type") and effects:
            effects[-1] += f" {text}"
        elif part.words == "damage" and text.isdigit():
            effects.append(text)
        elif part.words and part.meaning != "effect" and _is_only_a_value(part, text):
            effects.append(_named_value(part.words, text))
        elif part.meaning != "bookkeeping":
            effects.append(text)
    body = ", ".join(filter(None, effects))
    if re.match(r"(?i)stages? ?[0-9]", body):
        return f"{body}{interval}"
    return f"Stage {marker}: {re.sub(rf'^{place}[.):] ', '', body)}{interval}"


def _is_only_a_value(part: Label, text: str) -> bool:
    """Whether a part of a stage means nothing without its label, as in `sickened: 2`."""
    return text.isdigit() or text.lower() in (*_YES, *_NO) or part.words in data.conditions()


def _traits_in(column: Label, said: str) -> Iterator[str]:
    """Under "Traits" any word is one. Tags and types are mostly for other things, so only known traits count."""
    for trait in filter(None, map(keyword, re.split(r"[,;|]| and |(?:^| )#", said))):
        parts = re.split(r"[ /()]+", trait)
        if (column.words.startswith("trait") or trait.startswith("trait/")) and not TRAITS.issuperset(parts):
            yield trait.removeprefix("trait/")
        else:
            yield from (part for part in parts if part in TRAITS)


def _stage_number(key: str) -> int:
    return int(key) if re.fullmatch("[0-9]{1,9}", key) else label(key).stage


def _names_a_block(value: Any) -> bool:
    """Scraped pages keep each bold run as a key, so an affliction's name is the key to its bracketed traits."""
    traits = _ONLY_TRAITS.fullmatch(spoken(value))
    return bool(traits and TRAITS.intersection(re.findall("[a-z]+", traits[0].lower())))


def _save_parts(key: str, said: str) -> Iterator[str]:
    """A save's name may be in the label, as in "Fort DC", and its place may come without "DC"."""
    if named := re.search(r"(?i)\b(?:fort|ref|will)\w*", f"{label(key).words} {label(key).bracketed}"):
        yield named[0].title()
    yield f"DC {said}" if re.match(r"[0-9]+\b(?![.,][0-9])", said) else said


def _with_unit(column: Label, said: str) -> str:
    return f"{said} {column.bracketed}".strip() if _BARE_NUMBER.fullmatch(said) else said
