"""Replacing damage that Malady rolled with the figure from real dice."""

from msgspec.structs import replace

from malady.model.errors import AmbiguousNameError, IllegalActionError
from malady.model.names import find, listed, term
from malady.rules.creature import Creature, Hit
from malady.rules.damage import keeping_unhealed, take
from malady.rules.events import Remark
from malady.rules.scene import Scene


def overtype(scene: Scene, creature: Creature, rolled: int, which: str | None) -> None:
    """`which` is a damage type or an affliction, if the latest is not the one meant."""
    hit = _meant(creature, which)
    if creature.before_check and hit in creature.before_check.hits:
        # A reroll would bring the old figure back.
        creature.before_check = None
    dice, died_at = hit.damage.dice, creature.died_at
    odd = "" if dice.lowest <= rolled <= dice.highest else f" {dice} cannot come to {rolled}, but so be it."
    scene.tell(creature, Remark(text=f"The {hit.dealt} {hit.damage.type} damage is taken back.{odd}"), hit.cause)
    _take_back(creature, hit)
    new = replace(take(scene, creature, hit.damage, rolled, (), hit.cause), at=hit.at)
    creature.hits = tuple(new if old is hit else old for old in creature.hits)
    if died_at is not None and not creature.dead:
        creature.shift(scene.now - died_at)
        scene.tell(creature, Remark(text="Survives after all.", public=True))


def _meant(creature: Creature, which: str | None) -> Hit:
    if not creature.hits:
        raise IllegalActionError(
            f"{creature.name} has no rolled damage to replace since its hit points last changed some other way. "
            "Deal damage or heal instead."
        )
    hits = [hit for hit in creature.hits if hit.about == creature.hits[-1].about]
    if which is not None:
        labels = {label: label for hit in creature.hits for label in (hit.damage.type, hit.about) if label}
        label = find(term(which), labels, f"recent damage to {creature.name}")
        hits = [hit for hit in creature.hits if label in (hit.damage.type, hit.about)]
    if len(types := {hit.damage.type for hit in hits}) > 1:
        raise AmbiguousNameError(f"{creature.name} took {listed(sorted(types))} damage. Name the type to replace.")
    return hits[-1]


def _take_back(creature: Creature, hit: Hit) -> None:
    """Any damage taken since still counts, even the part that fell below 0 HP."""
    creature.damage -= hit.dealt
    if creature.hp is None:
        return
    had, balance = creature.hp, creature.hp - creature.overkill + hit.dealt
    creature.hp, creature.overkill = min(max(balance, 0), creature.max_hp or 0), max(-balance, 0)
    if case := keeping_unhealed(creature, hit.cause):
        case.unhealed = max(case.unhealed - (creature.hp - had), 0)
    if creature.foe and creature.hp and not had:
        creature.died_at = None
