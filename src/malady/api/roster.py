"""Commands on the creatures themselves: adding, editing, hurting, healing, killing and removing them."""

from collections.abc import Iterable, Mapping
from itertools import count as counting
from itertools import islice
from typing import Any, TypedDict, Unpack

from msgspec.structs import replace

from malady.api.command import Command, Commands, Who, Whom, names
from malady.api.library import Harm
from malady.api.outcome import Outcome
from malady.model import limits
from malady.model.affliction import Affliction
from malady.model.dice import Dice, Pool
from malady.model.effects import DAMAGE_TYPES, Damage
from malady.model.errors import IllegalActionError, InvalidInputError, LimitError
from malady.model.names import checked, fold, listed, quoted, term
from malady.model.pack import Pack
from malady.rules import conditions, damage, falling, overtyping, stages, toxicity
from malady.rules.creature import Creature
from malady.rules.play import Play


class Stats(TypedDict, total=False):
    fort: int
    reflex: int
    will: int
    level: int
    hp: int | None
    """Maximum hit points. With None, damage is only totalled."""
    own_dice: bool
    """Its checks wait for someone to roll real dice."""
    foe: bool
    """It dies at 0 HP or its wound limit, and never stops the clock."""
    immune: Iterable[str]
    resist: Mapping[str, int]
    weak: Mapping[str, int]
    con: int | None
    endurance: str | Pool | None
    max_wounds: int
    max_fatigue: int | None
    venom: str | Harm | None
    venom_dc: int | None


_SAVE = (-limits.MODIFIER, limits.MODIFIER)
_RANGES = {
    "fort": _SAVE,
    "reflex": _SAVE,
    "will": _SAVE,
    "level": (-1, limits.NUMBER),
    "hp": (1, limits.NUMBER),
    "con": (0, limits.NUMBER),
    "max_wounds": (1, limits.NUMBER),
    "max_fatigue": (1, limits.NUMBER),
}


class Roster(Commands):
    def add(self, name: str, *, count: int = 1, **stats: Unpack[Stats]) -> Outcome:
        """Add a creature, or with `count` several numbered ones. Saves are 0 and level is 1 unless given."""
        limits.within("A count", count, 1, limits.CREATURES)
        name = checked(name)
        with self._command() as command:
            creatures = command.world.creatures
            if len(creatures) + count > limits.CREATURES:
                raise LimitError(f"A campaign holds at most {limits.CREATURES:,} creatures. Remove some first.")
            if count == 1:
                new_names = [_unused(command, name)]
            else:
                taken = {fold(creature.name) for creature in creatures}
                numbered = (f"{name} {number}" for number in counting(1))
                new_names = list(islice((each for each in numbered if fold(each) not in taken), count))
            for each in new_names:
                creatures.append(Creature(id=command.play.counters.new_id(), name=each))
                _set_stats(command, creatures[-1], stats)
                command.remark(creatures[-1], f"Joins: {_described(creatures[-1])}.")
            command.label = f"add {listed(new_names)}"
        return command.outcome

    def edit(self, whom: Whom, *, name: str | None = None, **stats: Unpack[Stats]) -> Outcome:
        """Change only what is given. A change to maximum hit points moves current ones with it."""
        if name is None and not stats:
            raise InvalidInputError("There is nothing to change. Give a new name or at least one stat.")
        with self._command() as command:
            creatures = command.creatures(whom)
            command.label = f"edit {names(creatures)}"
            for creature in creatures:
                if name is not None:
                    creature.name = _unused(command, checked(name), creature)
                if name is not None or stats.keys() != {"own_dice"}:
                    creature.before_check = None
                _set_stats(command, command.play.turn_to(creature), stats)
                command.remark(creature, f"Is now: {_described(creature)}.")
                if not creature.dead:
                    toxicity.take_wounds(command.play, creature)
        return command.outcome

    def remove(self, whom: Whom) -> Outcome:
        """Take creatures out of the campaign. `dead` names all the dead."""
        with self._command() as command:
            everyone = command.world.creatures
            dead = whom in ("dead", ["dead"], ("dead",)) and not any(fold(one.name) == "dead" for one in everyone)
            gone = command.creatures([one.id for one in everyone if one.dead] if dead else whom)
            for creature in gone:
                command.remark(creature, "Leaves the campaign.")
            ids = {creature.id for creature in gone}
            command.world.creatures = [creature for creature in everyone if creature.id not in ids]
            command.label = f"remove {names(gone)}"
        return command.outcome

    def damage(self, whom: Whom, amount: int | str) -> Outcome:
        """Deal `7`, `"2d6 fire"` or `"1d4 persistent acid"`. Dice are rolled for each creature."""
        dealt = Damage.parse(str(amount))
        with self._command() as command:
            play, creatures = command.play, command.creatures(whom)
            named = {type for creature in creatures for type in (*creature.immune, *creature.resist, *creature.weak)}
            if dealt.type not in DAMAGE_TYPES | named:
                command.remark(None, f"{quoted(dealt.type)} is not a known type of damage. If it is a slip, undo.")
            for creature in creatures:
                if dealt.persistent:
                    damage.gain_persistent(play, command.altering(creature), dealt)
                    continue
                rolled, faces = play.counters.roller.dice(dealt.dice)
                damage.take(play, command.living(creature), dealt, rolled, faces, None)
                # The bite's own damage is often entered before the victim spends a reroll on its venom.
                if before := creature.before_check:
                    damage.take(Play(play.book, play.world, play.counters), before, dealt, rolled, faces, None)
                    creature.before_check = None if before.dead else before
            command.label = f"damage {names(creatures)}"
        return command.outcome

    def overtype(self, who: Who, amount: int, which: str | None = None) -> Outcome:
        """Replace the damage that Malady last rolled with what real dice showed, before weakness or resistance.

        If several things hit at once, `which` names a damage type or an affliction.
        """
        limits.within("Damage", amount)
        with self._command() as command:
            creature = command.creature(who)
            overtyping.overtype(command.play, creature, amount, which)
            command.label = f"overtype {creature.name}'s damage"
        return command.outcome

    def heal(
        self, whom: Whom, *, hp: int | str = 0, toxicity: int = 0, wounds: int = 0, force: bool = False
    ) -> Outcome:
        """`hp` may be dice. Toxicity goes first, as it may unlock wounds. `force` overrides what hinders healing."""
        dice = Dice.parse(str(hp))
        for what, amount in (("Toxicity", toxicity), ("Wounds", wounds)):
            limits.within(f"{what} healed", amount)
        if not (dice.highest or toxicity or wounds):
            raise InvalidInputError(
                "No amount was given. Say how many hit points, points of toxicity or wounds to heal."
            )
        with self._command() as command:
            creatures = command.creatures(whom)
            for creature in creatures:
                _heal(command.play, command.altering(creature), dice, toxicity, wounds, force)
            command.label = f"heal {names(creatures)}"
        return command.outcome

    def kill(self, whom: Whom) -> Outcome:
        with self._command() as command:
            creatures = command.creatures(whom)
            for creature in creatures:
                falling.die(command.play, command.altering(creature), "by the GM's word")
            command.label = f"kill {names(creatures)}"
        return command.outcome

    def revive(self, who: Who, *, hp: int = 1) -> Outcome:
        """Bring a creature back with at least `hp`. Its cases resume, except one at a fatal stage."""
        limits.within("Hit points", hp, 1)
        with self._command() as command:
            creature = command.creature(who)
            falling.revive(command.play, creature, hp)
            conditions.settle_drain(command.play, command.altering(creature))
            command.label = f"revive {creature.name}"
        return command.outcome


def _heal(play: Play, creature: Creature, hp: Dice, points: int, wounds: int, force: bool) -> None:
    if hp.highest:
        rolled = max(play.counters.roller.dice(hp)[0], 0)
        damage.heal_hp(play, creature, rolled, f"Healed ({hp}: {rolled})" if hp.terms else "Healed", force=force)
    if points:
        toxicity.heal_toxicity(play, creature, points, "healed")
    if wounds:
        toxicity.heal_wounds(play, creature, wounds)


def _unused(command: Command, name: str, owner: Creature | None = None) -> str:
    for creature in command.world.creatures:
        if fold(creature.name) == fold(name) and creature is not owner:
            raise IllegalActionError(f"There is already a creature called {creature.name}. Choose another name.")
    return name


def _set_stats(command: Command, creature: Creature, stats: Stats) -> None:
    given: dict[str, Any] = dict(stats)
    if unknown := given.keys() - Stats.__annotations__.keys():
        raise TypeError(f"A creature has no {listed(sorted(unknown), 'or')}")
    for key, value in given.items():
        if key in _RANGES:
            limits.within(key.replace("_", " ").capitalize(), value, *_RANGES[key])
        if key == "immune":
            value = tuple(
                term(checked(trait, "An immunity")) for trait in ([value] if isinstance(value, str) else value)
            )
        elif key in ("resist", "weak"):
            for amount in value.values():
                limits.within("A resistance or weakness", amount)
            value = {term(checked(type, "A damage type")): amount for type, amount in value.items() if amount}
        elif key == "endurance" and isinstance(value, str):
            value = Pool.parse(value)
        if key not in ("hp", "venom", "venom_dc"):
            setattr(creature, "fortitude" if key == "fort" else key, value)
    if "hp" in stats:
        _set_full_hp(command.play, creature, stats["hp"])
    if creature.hp is not None:
        creature.hp = min(creature.hp, creature.max_hp or 0)
    if "venom" in stats or stats.get("venom_dc") is not None:
        creature.venom = _venom(command, creature, stats)


def _set_full_hp(play: Play, creature: Creature, full: int | None) -> None:
    missing = (creature.full_hp or 0) - (creature.hp or 0)
    creature.full_hp = full
    creature.forget_hits()
    creature.hp = None if full is None else max(full - missing, 0)
    if full is None:
        creature.drained = 0
    conditions.settle_drain(play, creature)


def _venom(command: Command, creature: Creature, stats: Stats) -> Pack | None:
    venom, dc = stats.get("venom", creature.carried), stats.get("venom_dc")
    if isinstance(venom, str):
        venom = command.library.harm(venom)
    if isinstance(venom, Affliction):
        # An affliction's level is that of the creature that causes it.
        venom = replace(venom, level=stats.get("level") if venom.level is None else venom.level)
        venom = replace(venom, dc=stages.dc_of(venom, dc))
    elif dc is not None:
        raise InvalidInputError("A venom DC needs a staged affliction as the venom. Name one, or leave the DC out.")
    return None if venom is None else Pack.of([venom])


def _described(creature: Creature) -> str:
    c = creature
    parts = [
        "a foe" if c.foe else None,
        f"level {c.level}, Fortitude {c.fortitude:+}, Reflex {c.reflex:+}, Will {c.will:+}",
        c.hp is not None and f"{c.hp}/{c.max_hp} HP",
        c.con is not None and f"Constitution {c.con}",
        c.endurance and f"Endurance {c.endurance}",
        c.immune and f"immune to {listed(c.immune)}",
        *(f"resists {type} {amount}" for type, amount in c.resist.items()),
        *(f"weak to {type} {amount}" for type, amount in c.weak.items()),
        c.carried and f"carries {c.carried.name}",
        "own dice" if c.own_dice else "automatic dice",
    ]
    return ", ".join(part for part in parts if isinstance(part, str))
