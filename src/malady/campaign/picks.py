"""Part of a group, in words: `10 dockers`, `dockers 1-10`, `sick dockers`, `stage 2 dockers`, `worst 5 dockers`."""

import re
from collections.abc import Callable

from malady.model.errors import IllegalActionError
from malady.model.names import quoted
from malady.rules.state.creature import Creature
from malady.rules.state.crowds import NUMBERED
from malady.rules.state.world import World

_PICK = (
    r"(?:the )?(?:(?P<worst>worst) )?(?:(?P<count>[0-9]{1,9}) )?(?:(?P<worst_too>worst) )?"
    r"(?:(?:(?P<state>sick|well|recovered|quarantined)|stage (?P<stage>[0-9]{1,9})) )?"
    r"(?P<group>.*?) ?(?:(?P<first>(?<![0-9])[0-9]{1,9}) ?[-–] ?(?P<last>[0-9]{1,9}) )?"
)
_GROUP = r"|all|party|\w+s"


def _parts(words: str) -> dict[str, str | None] | None:
    parts = match.groupdict() if (match := re.fullmatch(_PICK, f"{words} ")) else {}
    parts["group"] = (parts.get("group") or "").strip()
    narrows = any(value for key, value in parts.items() if key != "group")
    is_a_number = not parts["group"] and words.isdecimal()
    return parts if narrows and not is_a_number else None


def is_pick(words: str) -> bool:
    """Whether words typed without quotes belong together."""
    parts = _parts(words)
    group = (parts and parts["group"]) or ""
    return bool(parts and (re.fullmatch(_GROUP, group) or (parts["first"] and " " not in group)))


def picked(words: str, world: World, group_of: Callable[[str], list[Creature]]) -> list[Creature] | None:
    """Those whom the words pick, or None if they are no pick."""
    if not (parts := _parts(words)):
        return None
    name = parts["group"] or "all"
    if not (group := group_of(name) or (group_of(f"{name}s") if parts["first"] else [])):
        return None
    if parts["first"] and parts["last"]:
        wanted = range(int(parts["first"]), int(parts["last"]) + 1)
        group = [one for one in group if (named := NUMBERED.fullmatch(one.name)) and int(named["number"]) in wanted]
    if stage := parts["stage"]:
        group = [one for one in group if any(case.stage == int(stage) and not case.onset for case in one.cases)]
    if parts["state"]:
        group = [one for one in group if _is(parts["state"], one, world)]
    if parts["worst"] or parts["worst_too"]:
        group = sorted((one for one in group if _is("sick", one, world)), key=_plight)[: int(parts["count"] or 1)]
    elif parts["count"]:
        if len(group) < int(parts["count"]):
            raise IllegalActionError(f"Only {len(group):,} fit {quoted(words)}. Give a smaller number.")
        group = group[: int(parts["count"])]
    if not group:
        raise IllegalActionError(f"Nobody fits {quoted(words)} just now. The status shows who has what.")
    return group


def _is(state: str, creature: Creature, world: World) -> bool:
    if state == "quarantined":
        return world.confines(creature)
    if creature.cases or creature.doses or creature.toxicity:
        return state == "sick"
    spreading = {outbreak.affliction.name for outbreak in world.outbreaks}
    has_recovered = bool(spreading.intersection(creature.survived) if spreading else creature.survived)
    return state == ("recovered" if has_recovered else "well")


def _plight(creature: Creature) -> tuple[int, ...]:
    stage = max((case.present_stage for case in creature.cases), default=0)
    return -creature.all_wounds, -creature.toxicity, -stage, creature.hp or 0
