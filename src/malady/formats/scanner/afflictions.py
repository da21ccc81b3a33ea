"""Puts a block's header, prose and stages together as an affliction."""

import re

from msgspec.structs import replace

from malady.formats.scanner.blocks import Block
from malady.formats.scanner.header import Header
from malady.formats.scanner.prose import Prose, own_tail
from malady.formats.scanner.restrictions import Restrictions
from malady.formats.scanner.stages import Track, read_effect, read_stages
from malady.formats.scanner.text import reveal
from malady.formats.scanner.words import AFFLICTION_TRAITS, Conditions
from malady.model.affliction import Affliction, Outcomes, Stage
from malady.model.duration import Duration
from malady.model.effects import Condition
from malady.model.errors import InvalidInputError
from malady.model.names import fold

_LONG_ENTRY = 1_200
_KINDS = {"poison": "poison", "venom": "poison", "toxin": "poison", "disease": "disease", "curse": "curse"}


def read_affliction(block: Block, name: str, known: Conditions) -> Affliction | None:
    """The block's affliction, or None if its stages are those of a plan or a journey."""
    # Typed text can be mended; an export cannot, and the rest of it is still wanted.
    if block.anchor.kind == "no stages" and not block.title.pathfinder:
        raise InvalidInputError('It has a save but no stages. Add them, like "Stage 1: sickened 1 (1 round)".')
    track, known = _track(block, known)
    title = block.title
    header, prose = _own_words(block, track.tail, known)
    around, outer = Header(), Prose()
    outer.take(around.take(f"{title.fields}\n{_about(name, block.lead)}"), known)
    # Either the entry is the affliction, or it is a weapon, spell or creature that has one.
    is_entry = not block.heading or title.kind == "heading" or fold(title.name or "") == fold(name)
    _fall_back(header, around, block.head, is_entry=is_entry)

    traits = [*(block.heading.traits if block.heading else ()), *prose.traits]
    shares_traits = not block.heading or (is_entry and title.kind != "spell")
    if title.kind != "creature" and (shares_traits or not traits):
        traits += [*title.traits, *outer.traits]
    traits = [trait for trait in traits or _kind_in(name) if trait != "none"]
    spell = header.spell or title.kind == "spell"
    level = title.level if header.level is None else header.level
    if title.kind == "spell" and title.level is not None and level != title.level:
        header.asides.append(f"The affliction's own level is {level}.")
        level = title.level

    rules = Restrictions()
    riders = [rider for rider in (*outer.riders, *prose.riders) if not rules.take(rider, known)]
    stages = _restricted(track, rules, header.times.get("interval"))
    staged = block.anchor.kind == "stages"
    acts = any(stage.damage or stage.conditions for stage in stages)
    if not (acts or header.save or header.dc or AFFLICTION_TRAITS.intersection(traits)):
        return None
    pathfinder = title.pathfinder or header.pathfinder
    warnings = [*header.warnings, *track.warnings]
    if block.anchor.kind == "effect" and "curse" not in traits and not stages[0].interval:
        warnings.append("It has an effect and no stages, so it lasts until it is cured or runs out.")
    if header.dc is None and pathfinder and level is not None and "poison" in traits and not spell:
        warnings.append("It gives no number for its DC, so 15 + its level is used unless you give one.")
    outcomes = {degree: reveal(words) for degree, words in (outer.outcomes | prose.outcomes).items()}
    owner = prose.owner or title.owner or (title.name if title.kind != "heading" and (spell or not is_entry) else None)
    return Affliction(
        name=name,
        description=reveal(" ".join((*outer.flavour, *prose.flavour))) or None,
        source=reveal(prose.source or outer.source or title.source or "") or None,
        traits=tuple(dict.fromkeys(traits)),
        level=level,
        save=header.save or "fortitude",
        dc=header.dc,
        onset=header.times.get("onset"),
        max_duration=header.times.get("maximum duration"),
        stages=stages if staged else (),
        effect=None if staged else stages[0],
        locks=tuple(dict.fromkeys(rules.locks)),
        healing=rules.healing,
        unhealable=rules.unhealable,
        single_dose=rules.single_dose,
        starts_at_one=rules.starts_at_one,
        spell=spell,
        outcomes=Outcomes(**outcomes) if outcomes else None,
        riders=tuple(dict.fromkeys(map(reveal, (*riders, *header.asides)))),
        owner=owner and reveal(owner),
        pathfinder=pathfinder,
        warnings=tuple(dict.fromkeys(map(reveal, warnings))),
    )


def _kind_in(name: str) -> list[str]:
    """With no traits given, a name such as "Wyvern Poison" still says what it is."""
    return [_KINDS[word] for word in fold(name).split() if word in _KINDS][-1:]


def _own_words(block: Block, tail: str, known: Conditions) -> tuple[Header, Prose]:
    """The fields and prose between the block's name and its stages, and after them."""
    header, prose, kind = Header(), Prose(), block.title.kind
    one_paragraph = bool(block.heading) and "\n" not in block.head
    prose.take(header.take(block.head), known, all_rules=one_paragraph or kind in ("ability", "creature"))
    tail = own_tail(tail, known, closed=kind == "creature" or (one_paragraph and kind == "heading"))
    prose.take(header.take(tail), known, all_rules=not block.anchor.markers)
    return header, prose


def _track(block: Block, known: Conditions) -> tuple[Track, Conditions]:
    """The stages, and the conditions known once any that they make up, and that a phrase may name, are added."""

    def read(known: Conditions) -> Track:
        if block.anchor.markers:
            return read_stages(block.anchor.markers, block.bodies, known)
        if block.anchor.kind == "effect":
            return read_effect(block.bodies[0], known)
        return Track([Stage()], tail=block.bodies[0], warnings=["No stages could be read, so it does nothing."])

    track = read(known)
    made_up = {condition.name for stage in track.stages for condition in stage.conditions} - known.names.keys()
    if not made_up or not re.search("(?i)can['’]?t|cannot|cumulative|lasts", block.head + "".join(block.bodies)):
        return track, known
    known = known.including(made_up)
    return read(known), known


def _about(name: str, lead: str) -> str:
    """A long entry does other things too; only its labelled lines and those that name the affliction concern it."""
    if len(lead) < _LONG_ENTRY:
        return lead
    word = name.split()[-1].lower()
    labels = ("Saving Throw", "Defense", "Source", "Traits", "Critical", "Success", "Failure")
    return "\n".join(line for line in lead.split("\n") if line.startswith(labels) or word in line.lower())


def _fall_back(header: Header, around: Header, head: str, *, is_entry: bool) -> None:
    """Fill what the block leaves out from the spell or note around it, and last of all by assuming."""
    if header.save is None or is_entry:
        header.save, header.dc = header.save or around.save, around.dc if header.dc is None else header.dc
    if is_entry:
        # A spell's "Duration" is not its affliction's.
        header.times = {name: time for name, time in around.times.items() if around.dc is not None} | header.times
    if header.save is None and header.dc is None:
        header.borrow_save(head)
    if header.save is None:
        header.warnings.append("It names no save, so Fortitude was assumed.")


def _restricted(track: Track, rules: Restrictions, interval: Duration | None) -> tuple[Stage, ...]:
    """The stages with what is said of all of them written into each."""

    def adjusted(condition: Condition) -> Condition:
        cumulative, cap = rules.cumulative.get(condition.name, (condition.cumulative, condition.cap))
        duration = condition.duration or rules.durations.get(condition.name)
        return Condition(condition.name, condition.value, duration, cumulative, cap)

    def scoped(number: int, stage: Stage) -> Stage:
        for numbers, extra in rules.scoped:
            if number in numbers:
                stage = replace(
                    stage,
                    locks=tuple(dict.fromkeys((*stage.locks, *extra.locks))),
                    healing=stage.healing or extra.healing,
                    unhealable=stage.unhealable or extra.unhealable,
                )
        return stage

    return tuple(
        replace(
            scoped(number, stage),
            conditions=tuple(map(adjusted, stage.conditions)),
            interval=stage.interval or (None if stage.dead else interval),
            floor=number in track.floors or number in rules.floors,
        )
        for number, stage in enumerate(track.stages, 1)
    )
