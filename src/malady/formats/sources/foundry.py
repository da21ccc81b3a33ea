"""Reduces Foundry VTT's items, actors and journals to passages, in its old inline syntax and its new."""

import re
from collections.abc import Iterator
from typing import Any

from malady.formats.scanner import Passage, Title
from malady.formats.scanner.passage import Kind
from malady.formats.sources import formulas
from malady.formats.sources.values import at, items, number, words
from malady.model.names import term

_NESTED = r"(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]{0,200}+\]){0,300}+\]){0,500}+"
_INLINE = re.compile(
    rf"(?:@(?P<kind>[A-Z]\w{{1,20}})\[(?P<target>{_NESTED})\]|\[\[/(?P<command>\w+) (?P<roll>{_NESTED})\]\])"
    rf"(?:\{{(?P<label>[^{{}}]{{0,300}})\}})?"
)
_TYPED = re.compile(r"([^\[\]]+)(?:\[([^\[\]]*)\][)}]?(?:\[([^\[\]]*)\])?|$),?")
_OLD_CHECK = re.compile(r"<span ([^<>]{0,500}data-pf2-check[^<>]{0,500})>([^<>]{0,100})</span>")
# A roll that shows only its dice is followed by its type in words.
_TYPE_TWICE = re.compile(r"(?i)(?<=[0-9] )((?:persistent )?([a-z]{1,20})) (?:persistent )?\2\b")
_BARE_ID = re.compile(
    r"@\w+\[[\w.-]{0,60}conditionitems[\w.]{0,10}\.\w{16}\](?!\{)|@Localize\[PF2E\.Persistent[\w.]{0,60}\]"
)
_KINDS: dict[str, Kind] = {
    "action": "ability",
    "melee": "ability",
    "feat": "ability",
    "spell": "spell",
    "affliction": "affliction",
}
_ACTORS = ("npc", "hazard", "character", "familiar", "vehicle")
_MAY_HOLD_A_BLOCK = re.compile(r"(?i)stage|saving throw|toxicity")


def recognises(document: dict[str, Any]) -> bool:
    return "name" in document and (bool(_system(document)) or "pages" in document or "content" in document)


def passages(document: dict[str, Any], actor: Title | None = None) -> Iterator[Passage]:
    system = _system(document)
    title = _title(document, system, actor)
    texts = [at(system, "description", "value"), at(document, "text", "content"), document.get("content")]
    texts += [at(system, "details", key) for key in ("description", "routine", "publicNotes")]
    for text in map(words, texts):
        if _MAY_HOLD_A_BLOCK.search(text) and not system.get("stages"):
            yield Passage(_lines(text, title.level), title, _unreadable_links(text))
    if system.get("stages"):
        yield Passage(
            f"{_lines(words(texts[0]), title.level).split('Saving Throw')[0]}\n{_affliction_item(system)}", title
        )
    for inner in (*items(document.get("items")), *items(document.get("pages"))):
        if isinstance(inner, dict):
            yield from passages(inner, title if title.kind == "creature" else None)


def plain(text: str, level: int | None = None) -> str:
    """The text with each inline link, check and roll replaced by the words that Foundry would show."""
    text = _INLINE.sub(lambda match: _shown(match, level), _OLD_CHECK.sub(_old_check, text))
    return _TYPE_TWICE.sub(r"\1", text)


def _system(document: dict[str, Any]) -> dict[str, Any]:
    system = document.get("system") or document.get("data")
    return system if isinstance(system, dict) else {}


def _title(document: dict[str, Any], system: dict[str, Any], actor: Title | None) -> Title:
    kind = words(document.get("type"))
    level = number(at(system, "level", "value") if kind not in _ACTORS else at(system, "details", "level", "value"))
    places = (
        ("publication", "title"),
        ("details", "publication", "title"),
        ("source", "value"),
        ("details", "source", "value"),
    )
    save = words(at(system, "defense", "save", "statistic") or at(system, "save", "value"))
    return Title(
        name=re.sub(r" \((?:At Will|Constant)\)$", "", words(document.get("name"))) or None,
        kind="creature" if kind in _ACTORS else _KINDS.get(kind, "item" if system else "heading"),
        level=actor.level if actor and level is None else level,
        traits=tuple(term(words(trait)) for trait in items(at(system, "traits", "value")) if words(trait)),
        source=next(filter(None, (words(at(system, *place)) for place in places)), actor.source if actor else None),
        owner=actor.name if actor else None,
        fields=f"Saving Throw {save}" if kind == "spell" and save else "",
        pathfinder=True,
    )


def _lines(markup: str, level: int | None) -> str:
    from malady.formats.sources import html

    return html.lines(plain(markup, level))


def _unreadable_links(markup: str) -> tuple[str, ...]:
    return tuple(
        f"Only Foundry knows what {link} stands for, so it was not applied." for link in _BARE_ID.findall(markup)
    )


def _old_check(match: re.Match[str]) -> str:
    dc = re.search(r"""data-pf2-dc=["']([0-9]+)""", match[1])
    return f"DC {dc[1]} {match[2]}" if dc and "DC" not in match[2] else match[2]


def _shown(match: re.Match[str], level: int | None) -> str:
    kind, target, label = match["kind"], match["target"], match["label"]
    if kind == "Check":
        return _check(target, label)
    if kind == "Damage":
        return _damage(target.partition("|")[0], label, level)
    if match["command"]:
        roll = match["roll"].partition("#")[0].strip()
        return _damage(roll, label, level) if "[" in roll else label or formulas.worked_out(roll.strip("{}"), level)
    if kind == "Template":
        distance = re.search(r"distance:([0-9]+)", target)
        return label or f"{distance[1] if distance else 'an'}-foot {target.partition('|')[0].removeprefix('type:')}"
    return label or ("" if kind == "Localize" else target.rpartition(".")[2])


def _check(target: str, label: str | None) -> str:
    first, *options = target.split("|")
    values = dict(option.partition(":")[::2] for option in (first, *options))
    name = values.get("type", first).replace("-", " ")
    dc = f"DC {values['dc']} " if values.get("dc", "").isdigit() else ""
    if name in ("fortitude", "reflex", "will"):
        return f"{dc}{name.title()}"
    return label or f"{dc}{name if name == 'flat' else name.title()}"


def _damage(formula: str, label: str | None, level: int | None) -> str:
    """`(2d6+1)[persistent,fire]` as "2d6+1 persistent fire". In Foundry, bleed always persists."""
    parts = []
    for dice, inner, outer in _TYPED.findall(
        formula.strip("{}") if formula.startswith("{") and formula.endswith("}") else formula
    ):
        tags = [tag.strip() for tag in f"{inner},{outer}".split(",") if tag.strip()]
        types = [tag for tag in tags if tag not in ("persistent", "untyped")]
        persistent = ["persistent"] * ("persistent" in tags or "bleed" in tags)
        parts.append(" ".join([formulas.worked_out(dice.strip("{} +"), level), *persistent, *types]))
    if (
        label
        and not re.fullmatch(r"[-+0-9d ]+", label)
        and not ("bleed" in formula and "persistent" not in label.lower())
    ):
        return label
    return " and ".join(parts) + (" damage" if label and label.lower().endswith("damage") else "")


def _affliction_item(system: dict[str, Any]) -> str:
    """Foundry's own affliction item keeps its stages as data."""

    def time(value: Any) -> str:
        amount = words(at(value, "value"))
        return f"{amount} {words(at(value, 'unit'))}" if amount not in ("", "0", "-1") else ""

    def entries(value: Any) -> list[Any]:
        return list(value.values()) if isinstance(value, dict) else items(value)

    dc = number(at(system, "save", "value"))
    lines = [f"Saving Throw {f'DC {dc} ' if dc else ''}{words(at(system, 'save', 'type'))}"]
    lines += [
        f"{label} {span}"
        for label, key in (("Onset", "onset"), ("Maximum Duration", "duration"))
        if (span := time(system.get(key)))
    ]
    for index, stage in enumerate(entries(system["stages"]), 1):
        effects = [
            " ".join(filter(None, (words(at(part, key)) for key in keys)))
            for group, keys in (
                ("damage", ("formula", "category", "damageType", "type")),
                ("conditions", ("slug", "value")),
            )
            for part in entries(at(stage, group))
        ]
        effects += ["a linked Foundry effect"] * bool(at(stage, "effects"))
        interval = time(at(stage, "duration"))
        lines.append(f"Stage {index}: {', '.join(effects) or 'no effect'}{f' ({interval})' * bool(interval)}")
    return "\n".join(lines)
