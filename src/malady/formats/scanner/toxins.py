"""Reads a toxin: `Name — Injury toxin. Onset 1 round; TN 3; recurrence 2; interim 1 round; toxicity 3/1.`"""

import re
from collections.abc import Iterator, Sequence

from malady.formats.scanner.text import reveal, trimmed
from malady.formats.scanner.words import NO_TIME, TIME
from malady.model.duration import Duration
from malady.model.errors import InvalidInputError
from malady.model.names import listed, quoted
from malady.model.toxin import TOXIN_TYPES, Potency, Toxin

_NAMES = r"onset(?: time)?|target number(?: \(tn\))?|tn|recurrences?|recurs|interim|toxicity|fatigue"
_FIELD = re.compile(
    rf"\b(?P<name>{_NAMES})(?![a-z]) ?[:=]? ?(?P<value>{TIME}|[0-9]+ ?/ ?[0-9]+|[0-9]+(?![\w/]|\.[0-9])|{NO_TIME})(?: times?\b)?",
    re.IGNORECASE,
)
_UNREAD = re.compile(
    rf"(?:^|[;.,] )((?:{_NAMES})\b(?::| [0-9-]| \w+ ?(?:[;.]|$))[^;\n]{{0,40}})", re.IGNORECASE | re.MULTILINE
)
_CREDIT = re.compile(r"(?im)^(source|description): (.+)$")
_GAP = 60
_KEYS = {
    "ons": "onset",
    "tar": "tn",
    "tn": "tn",
    "rec": "recurrence",
    "int": "interim",
    "tox": "toxicity",
    "fat": "fatigue",
}


def spans(text: str) -> Iterator[tuple[int, int]]:
    """Where fields stand together in a way that only a toxin's do."""
    if not re.search(r"(?i)\b(?:tn|target number|toxicity|recurrence|fatigue)(?![a-z])", text):
        return
    group: dict[str, re.Match[str]] = {}
    start = end = 0
    for match in [*_FIELD.finditer(text), None]:
        gap = text[end : match.start()] if match else ""
        if group and (
            not match
            or _key(match) in group
            or len(gap) > _GAP
            or (re.search(r"\n[^\n]*\w[^\n]*\n|—", gap) and ":" not in gap)
        ):
            potency = any("/" in group[key]["value"] for key in ("toxicity", "fatigue") if key in group)
            if (
                (potency and len(group) > 1)
                or ("tn" in group and (len(group) > 2 or {"toxicity", "fatigue", "onset"} & group.keys()))
                or (potency and "toxin" in text[max(start - _GAP, 0) : start].lower())
            ):
                yield start, end
            group = {}
        if match:
            start, end = start if group else match.start(), match.end()
            group[_key(match)] = match


def read_toxin(name: str, traits: Sequence[str], text: str) -> Toxin:
    """The toxin whose fields are in the text. Other words there become its description."""
    credit = {match[1].lower(): reveal(match[2]) for match in _CREDIT.finditer(text)}
    text = _CREDIT.sub("", text)
    fields: dict[str, str] = {}
    for match in _FIELD.finditer(text):
        if fields.setdefault(_key(match), match["value"].lower()) != match["value"].lower():
            raise InvalidInputError(f"It gives its {_key(match)} twice. Remove one, such as {quoted(match[0])}.")
    rest = _FIELD.sub(";", text)
    if unread := _UNREAD.search(rest):
        raise InvalidInputError(
            f'Cannot read {quoted(unread[1])}. Write fields like "onset 1 round; TN 3; toxicity 3/1".'
        )
    kinds = rf"(?i)(?:^|(?<=[;.(] )|(?<=\())(?:(?:type|kind|traits): )?(?:\b(?:{'|'.join(TOXIN_TYPES)}|toxin|poison|disease)\b[ ,]*)+(?=[;.)\n]|$)"
    words = " ".join([*traits, *re.findall(kinds, rest, re.MULTILINE)]).lower()
    types = [kind for kind in TOXIN_TYPES if kind in words]
    if len(types) != 1:
        raise InvalidInputError(
            f'A toxin has one type: {listed(TOXIN_TYPES, "or")}. Write it like "{name} — Injury toxin."'
        )
    if "tn" not in fields:
        raise InvalidInputError('It has no TN. Add one, like "TN 3".')
    left = [
        part
        for line in re.split(r"[;\n]", re.sub(kinds, "", rest, flags=re.MULTILINE))
        if re.search(r"\w", part := trimmed(line))
    ]
    warnings = [
        f"{quoted(part)} is not a toxin's field, and is not acted on." for part in left if re.search("[0-9]", part)
    ]
    for key in ("toxicity", "fatigue"):
        if fields.get(key, "").isdigit() and int(fields[key][:9]):
            warnings.append(f'"{key} {fields[key]}" has no second number, so a success adds nothing.')
    if "interim" in fields and "recurrence" not in fields and _time(fields["interim"]):
        warnings.append("It has an interim but no recurrence, so it attacks once.")
    return Toxin(
        name=name,
        description=" ".join(filter(None, (credit.get("description"), *map(reveal, left)))) or None,
        source=credit.get("source"),
        type=types[0],
        kind="disease" if "disease" in words else "poison",
        onset=_time(fields.get("onset")),
        tn=_count("TN", fields["tn"]),
        recurrence=_count("recurrence", fields.get("recurrence", "0")),
        interim=_time(fields.get("interim")),
        toxicity=_potency(fields.get("toxicity")),
        fatigue=_potency(fields.get("fatigue")),
        warnings=tuple(warnings),
    )


def _key(match: re.Match[str]) -> str:
    return _KEYS[match["name"][:3].casefold().replace("ı", "i")]


def _absent(value: str) -> bool:
    return value == "0" or bool(re.fullmatch(NO_TIME, value))


def _time(value: str | None) -> Duration | None:
    return None if value is None or _absent(value) else Duration.parse(value)


def _count(what: str, value: str) -> int:
    if not (_absent(value) or (value.isdigit() and len(value) < 10)):
        raise InvalidInputError(f"The {what} cannot be {quoted(value)}. Give a whole number.")
    return 0 if _absent(value) else int(value)


def _potency(value: str | None) -> Potency | None:
    return None if value is None or _absent(value) else Potency.parse(value if "/" in value else f"{value}/0")
