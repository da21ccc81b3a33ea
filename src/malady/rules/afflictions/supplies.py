"""The doses that a creature carries. One that was never given a count of a thing has all that it needs."""

from msgspec.structs import replace

from malady.model import limits
from malady.model.errors import IllegalActionError
from malady.model.names import counted
from malady.rules.state.creature import Creature, Grade, Supply
from malady.rules.state.events import Remark
from malady.rules.state.scene import Scene


def counts(creature: Creature) -> dict[str, int]:
    names = dict.fromkeys(each.name for each in creature.supplies)
    return {name: sum(each.count for each in creature.supplies if each.name == name) for name in names}


def add(creature: Creature, given: Supply) -> None:
    limits.within("A count", counts(creature).get(given.name, 0) + given.count)
    held = {each.label: each for each in creature.supplies if each.count or each.name != given.name}
    before = held.get(given.label)
    held[given.label] = replace(given, count=given.count + (before.count if before else 0))
    creature.supplies = tuple(held.values())


def take(
    creature: Creature, name: str, count: int, *, grade: Grade | None = None, dc: int | None = None
) -> list[Supply] | None:
    """Take doses out, those of this `dc` (or of none) first. None if the creature keeps no count of them."""
    if name not in counts(creature):
        return None
    fitting = [each for each in creature.supplies if each.name == name and grade in (None, each.grade)]
    if (held := sum(each.count for each in fitting)) < count:
        raise IllegalActionError(
            f"{creature.name} has {counted(held, 'dose')} of {f'{grade} ' * bool(grade)}{name}, and that takes "
            f"{count:,}. Give the creature more first.",
            to_type="give NAME N ITEM",
        )
    taken: dict[Supply, int] = {}
    for each in sorted(fitting, key=lambda each: each.dc != dc):
        taken[each] = min(each.count, count - sum(taken.values()))
    creature.supplies = tuple(replace(each, count=each.count - taken.get(each, 0)) for each in creature.supplies)
    return [replace(each, count=number) for each, number in taken.items() if number]


def spend(
    scene: Scene, creature: Creature, name: str, count: int, *, grade: Grade | None = None, dc: int | None = None
) -> list[Supply | None]:
    """Each of the doses that are used up, or None for one that nobody counts."""
    if (taken := take(creature, name, count, grade=grade, dc=dc)) is None:
        return [None] * count
    text = f"Uses {counted(count, 'dose')} of {name}, and has {counts(creature)[name]:,} left."
    scene.tell(creature, Remark(text=text, public=True))
    return [each for each in taken for _ in range(each.count)]
