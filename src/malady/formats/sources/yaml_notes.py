"""The little YAML that notes hold: front matter, and the `name` and `desc` pairs of a creature's stat block."""

import json
import re

from msgspec.structs import replace

from malady.formats.scanner import Passage, Title
from malady.formats.scanner.words import TRAITS
from malady.model.names import term

_FRONT_MATTER = re.compile(r"\s*---\n((?:.*\n){0,500}?)(?:---|\.\.\.) *(?:\n|$)")
_PROPERTY = re.compile(r"(?m)^([A-Za-z][\w -]{0,40}):[ \t]*(.*)((?:\n[ \t]*- .*)*)")
_FIELDS = re.compile(r"save|saving throw|dc|onset|max(?:imum)? ?duration|duration|interval")
_ABILITY = re.compile(r"(?m)^( *+)- +name: *(.*)\n +desc: *(.*(?:\n\1   +\S.*)*)")
_FIELD_NAME = re.compile(r"Saving Throw|Onset|Maximum Duration|Stage [0-9]+|Effect|Trigger|Requirements|Frequency")
_TRAITS_FIRST = re.compile(r"\A[^\w(\[]{0,5}\(([^()]{1,2000})\);? *")
_STATBLOCK = re.compile(r"(?m)^```statblock\n(?:(?!```).*\n)*+")


def front_matter(text: str) -> tuple[Title, str, str]:
    """What the front matter says of the note, any stages listed in it, and the text after it."""
    block = _FRONT_MATTER.match(text)
    if not block or not _PROPERTY.match(block[1].lstrip()) or re.search(r"(?i)\bstage 1\b.*\(", block[1]):
        return Title(), "", text
    values = _properties(block[1])
    tags = [term(tag.lstrip("#")) for key in ("tags", "type") for tag in values.get(key, ())]
    traits = [term(tag.removeprefix("trait/")) for tag in tags if tag.startswith("trait/") or tag in TRAITS]
    traits += [term(trait) for trait in values.get("traits", ())]
    traits += ["virulent"] * (values.get("virulent") == ["true"])
    title = Title(
        name=next(iter(values.get("name") or values.get("title") or ()), None),
        level=_level(values),
        traits=tuple(traits),
        source=", ".join(values.get("source", ())) or None,
        fields="\n".join(f"{key}: {value[0]}" for key, value in values.items() if value and _FIELDS.fullmatch(key)),
        pathfinder="pf2e" in block[1],
    )
    stages = "\n".join(f"Stage {number}: {stage}" for number, stage in enumerate(values.get("stages", ()), 1))
    return title, stages, text[block.end() :]


def abilities(text: str, note: Title) -> tuple[list[Passage], str]:
    """Each ability that may be an affliction, as a passage of Markdown, and the text without any of them."""
    if "desc:" not in text:
        return [], text
    found, rest = [], _STATBLOCK.sub("```\n", text)
    for part in (*_STATBLOCK.findall(text), rest):
        values = _properties(part)
        creature = Title(
            kind="ability",
            owner=next(iter(values.get("name", ())), note.name),
            level=_level(values),
            source=note.source or ", ".join(values.get("source", ())) or None,
            pathfinder=note.pathfinder,
        )
        found += [
            Passage(_TRAITS_FIRST.sub(r"Traits: \1\n", words), replace(creature, name=name or None))
            for name, words in _pairs(part)
            if re.search("(?i)stage|saving throw", words)
        ]
    return found, _ABILITY.sub("", rest)


def _pairs(text: str) -> list[tuple[str, str]]:
    """Names with their descriptions. Some vaults list each field as if it were an ability, and those are rejoined."""
    pairs: list[tuple[str, list[str]]] = []
    for ability in _ABILITY.finditer(text):
        name, words = _scalar(ability[2]), _scalar(ability[3])
        if pairs and _FIELD_NAME.fullmatch(name):
            pairs[-1][1].append(f"{name} {words}")
        else:
            pairs.append((name, [words]))
    return [(name, "; ".join(parts)) for name, parts in pairs]


def _properties(block: str) -> dict[str, list[str]]:
    """Each top-level key with its value, or the items of its list."""
    values = {}
    for key, value, items in _PROPERTY.findall(block):
        key = re.sub("[-_]", " ", key.lower())
        if items:
            parts = [item.strip()[2:] for item in items.strip("\n").split("\n")]
        else:
            parts = value.strip("[] ").split(",") if key in ("tags", "traits") else [value]
        values[key] = [scalar for part in parts if (scalar := _scalar(part))]
    return values


def _level(values: dict[str, list[str]]) -> int | None:
    number = re.search(r"-?[0-9]{1,2}\b", "".join(values.get("level", ())))
    return int(number[0]) if number else None


def _scalar(value: str) -> str:
    value = re.sub(r"^[|>][-+]?\n", "", value.strip())
    if len(value) > 1 and value[0] == value[-1] == '"':
        return re.sub(r'\\(["\\nt])', lambda escape: json.loads(f'"{escape[0]}"'), value[1:-1]).strip()
    if len(value) > 1 and value[0] == value[-1] == "'":
        return value[1:-1].replace("''", "'").strip()
    return value.strip()
