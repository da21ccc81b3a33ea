"""Damage, persistent damage, and healing hit points."""

from malady.model.duration import ROUND
from malady.model.effect_kinds import HinderHealing, LockCondition, Unhealable
from malady.model.effects import PERSISTENT_DAMAGE, Damage
from malady.model.errors import IllegalActionError
from malady.model.names import counted
from malady.model.sheet import Sheet
from malady.rules.checks import Check, Part
from malady.rules.creature import Creature, Hit
from malady.rules.dying import fall
from malady.rules.events import DamageTaken, HitPointsChanged, PersistentChanged, Remark
from malady.rules.running import Case, Cause, Persistent
from malady.rules.scene import Scene

_PHYSICAL = ("bludgeoning", "piercing", "slashing", "bleed")


def inflict(scene: Scene, creature: Creature, damage: Damage, cause: Cause | None = None) -> None:
    """Deal a stage's damage now, or start it if it is persistent."""
    if damage.persistent or (damage.type == "bleed" and scene.rules.bleed_is_persistent):
        gain_persistent(scene, creature, Damage(damage.dice, damage.type, persistent=True), cause)
    else:
        scene.hurt(creature, damage, cause)


def defences(sheet: Sheet, amount: int, type: str) -> tuple[Part, ...]:
    """How immunity, then weakness, then resistance change a rolled amount."""
    if not amount:
        return ()
    if type in sheet.immune:
        return (("immune", -amount),)
    groups = (type, "all", "physical") if type in _PHYSICAL else (type, "all")
    weakness = max(sheet.weak.get(group, 0) for group in groups)
    resistance = min(max(sheet.resist.get(group, 0) for group in groups), amount + weakness)
    return tuple(part for part in (("weakness", weakness), ("resistance", -resistance)) if part[1])


def take(
    scene: Scene, creature: Creature, damage: Damage, rolled: int, faces: tuple[int, ...], cause: Cause | None
) -> Hit:
    rolled = max(rolled, 0)
    changes = defences(creature.sheet, rolled, damage.type)
    dealt = rolled + sum(change for _, change in changes)
    lost = creature.lose_hp(dealt)
    creature.damage += dealt
    if case := keeping_unhealed(creature, cause):
        case.unhealed += lost
    taken = DamageTaken(
        damage=damage, faces=faces, rolled=rolled, defences=changes, dealt=dealt, hp=creature.hp, max_hp=creature.max_hp
    )
    scene.tell(creature, taken, cause)
    if dealt and creature.hp == 0 and not creature.dead:
        fall(scene, creature, "fell to 0 HP" if lost else "took damage at 0 HP", cause)
    return Hit(at=scene.now, damage=damage, dealt=dealt, cause=cause)


def keeping_unhealed(creature: Creature, cause: Cause | None) -> Case | None:
    case = creature.case(cause.about) if cause else None
    return case if case and case.in_force(Unhealable) else None


def gain_persistent(scene: Scene, creature: Creature, damage: Damage, cause: Cause | None = None) -> None:
    """Of one type only the higher average is kept, on the schedule already running."""
    if damage.type in creature.sheet.immune:
        scene.tell(creature, Remark(text=f"Is immune to {damage} damage."), cause)
        return
    running = next((old for old in creature.persistent if old.damage.type == damage.type), None)
    if running is None:
        running = Persistent(damage=damage, next_at=scene.now + ROUND)
        creature.persistent.append(running)
    elif damage.dice.mean <= running.damage.dice.mean:
        return
    running.damage, running.cause = damage, cause
    scene.tell(creature, PersistentChanged(damage=damage), cause)


def flat_check(scene: Scene, creature: Creature, persistent: Persistent) -> Check | None:
    """The check that follows each round's damage, unless the affliction behind it forbids one."""
    if not persistent.dealt:
        return None
    case = creature.case(persistent.cause.about) if persistent.cause else None
    if case and any(effect.lock.condition == PERSISTENT_DAMAGE for effect in case.in_force(LockCondition)):
        return None
    return Check(kind="flat", against=persistent.damage.type, dc=scene.rules.flat_dc)


def tick_persistent(scene: Scene, creature: Creature, persistent: Persistent, *, shaken_off: bool) -> None:
    """First the damage; then, as a step of its own, the outcome of the flat check."""
    if not persistent.dealt:
        persistent.dealt = True
        scene.hurt(creature, persistent.damage, persistent.cause)
    elif shaken_off:
        end_persistent(scene, creature, persistent)
    else:
        persistent.dealt = False
        persistent.next_at += ROUND


def end_persistent(scene: Scene, creature: Creature, persistent: Persistent) -> None:
    creature.persistent.remove(persistent)
    scene.tell(creature, PersistentChanged(damage=persistent.damage, ended=True), persistent.cause)


def healable(creature: Creature, amount: int) -> tuple[int, list[tuple[str, Case]]]:
    """How much of some healing takes effect, and what each case that interferes does to it."""
    hindering = {effect.healing: case for case in reversed(creature.cases) for effect in case.in_force(HinderHealing)}
    hindrances = []
    if blocker := hindering.get("blocked"):
        return 0, [("blocks all healing", blocker)]
    if halver := hindering.get("halved"):
        amount //= 2
        hindrances.append(("halves healing", halver))
    missing = (creature.max_hp or 0) - (creature.hp or 0)
    keepers = [case for case in creature.cases if case.unhealed]
    room = max(missing - sum(case.unhealed for case in keepers), 0)
    if room < amount:
        hindrances += [(f"keeps {counted(case.unhealed, 'hit point')} from healing", case) for case in keepers]
    return min(amount, room), hindrances


def heal_hp(scene: Scene, creature: Creature, amount: int, why: str, *, force: bool = False) -> None:
    if creature.hp is None or creature.max_hp is None:
        raise IllegalActionError(f"{creature.name} has no hit points to heal. Edit the creature to give it some.")
    healed, hindrances = (min(amount, creature.max_hp - creature.hp), []) if force else healable(creature, amount)
    for hindrance, case in hindrances:
        scene.tell(creature, Remark(text=f"{case.about} {hindrance}. The GM can force it."), case.cause)
    creature.hp += healed
    creature.forget_hits()
    for case in creature.cases:
        case.unhealed = min(case.unhealed, creature.max_hp - creature.hp)
    scene.tell(creature, HitPointsChanged(why=why, change=healed, hp=creature.hp, max_hp=creature.max_hp))
