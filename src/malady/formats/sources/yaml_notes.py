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
_STATBLOCK = re.compile(r"(?m)^```statblock\n(?:(?!```).*\n)*+")


def front_matter(text: str) -> tuple[Title, str, str]:
    """What the front matter says of the note, any stages listed in it, and the text after it."""
    block = _FRONT_MATTER.match(text)
    if not block or not _PROPERTY.match(block[1].lstrip()) or re.search(r"(?i)\bstage 1\b.*\(", block[1]):
        return Title(), "", text
    values = _properties(block[1])
    tags = [term(tag.lstrip("#")) for key in ("tags", "type") for tag in values.get(key, ())]
    traits = [tag.removeprefix("trait/") for tag in tags if tag.startswith("trait/") or tag in TRAITS]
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
    """Each ability as a passage of Markdown, and the text without them."""
    if "desc:" not in text:
        return [], text
    found, position = [], 0
    fences = list(_STATBLOCK.finditer(text))
    for part in [*(fence[0] for fence in fences), rest := _STATBLOCK.sub("```\n", text)]:
        values = _properties(part) if part is not rest or not fences else {}
        owner = next(iter(values.get("name", ())), note.name)
        title = replace(note, kind="ability", owner=owner, level=_level(values), traits=(), fields="")
        title = replace(title, source=", ".join(values.get("source", ())) or note.source, pathfinder=note.pathfinder)
        found += [
            Passage(_scalar(ability[3]), replace(title, name=_scalar(ability[2]) or None))
            for ability in _ABILITY.finditer(part, position)
            if re.search("(?i)stage|saving throw", ability[3])
        ]
    return found, _ABILITY.sub("", rest)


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
