"""The GM's view of a campaign: who has what, what it does, and what comes next."""

from collections.abc import Callable, Collection

from msgspec.structs import asdict, replace

from malady.model.duration import DAY, HOUR, MINUTE, ROUND, spoken
from malady.model.effect_kinds import HinderHealing, LockCondition
from malady.model.effects import PERSISTENT_DAMAGE
from malady.model.names import counted, listed
from malady.rules import cases, conditions, corrections, resolve, resting, toxicity
from malady.rules.checks import Check, PoolCheck
from malady.rules.creature import Creature
from malady.rules.play import Play
from malady.rules.running import Boost, Case, Dose, HeldCondition, Moving, Persistent, Stay, Step
from malady.rules.saves import disadvantage_levels
from malady.rules.schedule import next_due
from malady.views import narration
from malady.views.schema import (
    CaseView,
    CheckView,
    ConditionView,
    CreatureView,
    DoseView,
    NextUp,
    PendingView,
    SheetView,
    ToxicityView,
    ZoneView,
)

_ENDINGS = {
    "rest": "eases with a night's rest",
    "rounds": "counts down each round",
    "retching": "eases by retching",
    "full health": "ends with a rest at full health",
    None: "stays until removed",
}


When = Callable[[int], str]


def _at_a_glance(seconds: int) -> str:
    """`about 1 day` for 23 hours 59 minutes 48 seconds. The nearer a thing is, the more exactly it is told."""
    step = HOUR if seconds >= DAY else 5 * MINUTE if seconds >= HOUR else MINUTE if seconds >= 10 * MINUTE else 1
    rounded = (seconds + step // 2) // step * step
    return spoken(seconds) if rounded == seconds else f"about {spoken(rounded)}"


def _timer(play: Play, creature: Creature) -> When:
    """How to say when something falls due for this creature: by its turns if it is taking them."""
    now, in_turns = play.world.time_of(creature), play.world.takes_turns(creature)

    def when(at: int) -> str:
        if at <= now:
            return "now"
        return "at the end of its turn" if in_turns and at - now <= ROUND else f"in {_at_a_glance(at - now)}"

    return when


def creature_view(play: Play, creature: Creature) -> CreatureView:
    now, alive = play.world.time_of(creature), not creature.dead
    present, when = conditions.conditions_of(creature), _timer(play, creature)
    lockable = [*present, PERSISTENT_DAMAGE] if creature.persistent else present
    doses = [*creature.doses, *(queued for queued in creature.queue if isinstance(queued, Dose))]
    checks = corrections.rerollable(creature)
    return CreatureView(
        id=creature.id,
        name=creature.name,
        hp=creature.hp,
        max_hp=creature.max_hp,
        damage=creature.damage,
        dead=creature.dead,
        conditions=present,
        persistent={running.damage.type: str(running.damage.dice) for running in creature.persistent},
        afflictions={case.about: _case(case, when, alive, lockable) for case in creature.cases},
        toxicity=creature.toxicity,
        fatigue=creature.fatigue,
        wounds=creature.wounds,
        locked_wounds=toxicity.locked_wounds(creature),
        pending=pending_view(play, creature),
        effects=[_condition(play, creature, name, value) for name, value in present.items()],
        zones=[_zone(play, creature, stay, when) for stay in creature.stays if alive],
        doses=[_dose(dose, when) for dose in doses if alive],
        boosts=[boost_words(boost, now) for boost in creature.boosts if alive],
        toxic=None if creature.sheet.con is None else _toxicity(creature, creature.sheet.con),
        initiative=creature.initiative,
        in_order=play.world.takes_turns(creature),
        acted=bool(creature.ahead),
        can_reroll=bool(checks),
        rerollable=[
            CheckView(check=made.kind, against=made.against, title=narration.title(made), dice=made.dice)
            for made in checks
        ],
        overtypable=list(dict.fromkeys(hit.damage.type for hit in creature.hits)),
        sheet=_sheet(creature),
    )


def pending_view(play: Play, creature: Creature, *, for_player: bool = False) -> PendingView | None:
    pending = creature.pending_check and play.pending(creature)
    if not (creature.pending_check and pending):
        return None
    check = pending.check
    with_dc = not (for_player and isinstance(check, Check) and check.secret_dc)
    if isinstance(check, PoolCheck):
        numbers = {"tn": check.tn, "dice": check.dice, "automatic": check.automatic}
    else:
        numbers = {"dc": check.dc if with_dc else None, "modifier": check.modifier, "disadvantage": check.disadvantage}
    return PendingView(
        id=creature.pending_check[0],
        check=check.kind,
        against=check.against,
        title=narration.title(check),
        terms=narration.terms(check, with_dc=with_dc),
        riders=narration.riders(check),
        hidden=pending.hidden,
        **numbers,
    )


def next_up(play: Play, creature: Creature) -> NextUp | None:
    # A rest with nothing to mend is no news.
    due = next_due(play, creature if resting.has_use(play, creature) else replace(creature, rest=None))
    if due is None:
        return None
    check = resolve.check_for(play, creature, due)
    match due.subject:
        case _ if check:
            what = f"{narration.title(check)}, {narration.terms(check)}"
        case Case() as case:
            what = f"{case.about} {'takes hold' if due.step == Step.ONSET else 'runs its course'}"
        case Persistent(damage=damage):
            what = f"{damage} damage"
        case HeldCondition() as held:
            what = f"{conditions.label(held.name, held.value)} {'ends' if due.step == Step.EXPIRY else 'eases'}"
        case Boost(label=label):
            what = f"The {label} wears off"
        case _:
            what = "Daily healing" if due.step == Step.HEALING else "Recovery from rest"
    return NextUp(at=due.at, who=creature.name, what=what, when=_timer(play, creature)(due.at))


def _case(case: Case, when: When, alive: bool, present: Collection[str]) -> CaseView:
    next_at, ends_at = (case.next_at, case.ends_at) if alive else (None, None)
    timing = []
    if next_at is not None and (ends_at is None or next_at < ends_at):
        timing.append(f"{f'stage {case.stage} begins' if case.onset else 'next save'} {when(next_at)}")
    elif alive:
        timing.append("no more saves")
    if ends_at is not None:
        timing.append(f"ends {when(ends_at)}")
    if case.streak and alive:
        timing.append("one more success lowers it")
    return CaseView(
        stage=case.stage,
        stages=len(case.affliction.track),
        onset=case.onset,
        dc=case.dc,
        next_at=next_at,
        ends_at=ends_at,
        save=case.affliction.save,
        virulent=case.affliction.virulent,
        hidden=case.cause.hidden,
        timing="; ".join(timing),
        notes=[] if case.onset else _restrictions(case, present),
        riders=list(case.affliction.riders),
    )


def _restrictions(case: Case, present: Collection[str]) -> list[str]:
    notes = [case.current.note] if case.current.note else []
    for lock in (effect.lock for effect in case.in_force(LockCondition) if effect.lock.condition in present):
        notes.append(f"{lock.condition.capitalize()} cannot be reduced{f' below {lock.floor}' if lock.floor else ''}.")
    if hindrances := {effect.healing for effect in case.in_force(HinderHealing)}:
        notes.append(f"Healing is {'blocked' if 'blocked' in hindrances else 'halved'}.")
    if case.unhealed:
        notes.append(f"{counted(case.unhealed, 'hit point')} cannot be healed until it ends.")
    return notes


def _condition(play: Play, creature: Creature, name: str, value: int | None) -> ConditionView:
    rule, when = play.book.condition(name), _timer(play, creature)
    givers = [case.about for case in creature.cases if name in case.conditions]
    lasts = [f"from {listed(givers)}"] if givers else []
    for held in creature.held:
        if held.name == name:
            lasts.append(_ENDINGS[rule.ends_by] if held.ends_at is None else f"ends {when(held.ends_at)}")
    return ConditionView(
        name=name, label=conditions.label(name, value), effect=rule.explain(value), lasts="; ".join(lasts)
    )


def _zone(play: Play, creature: Creature, stay: Stay, when: When) -> ZoneView:
    exempt = cases.exempt(creature, stay.affliction)
    next_at = None if exempt else stay.next_at
    timing = f"no checks: {exempt}" if next_at is None else f"next check {when(next_at)}"
    if any(isinstance(queued, Moving) and queued.about == stay.about for queued in creature.queue):
        timing = "leaving once the waiting check is rolled"
    levels = disadvantage_levels(play.rules, stay.checks)
    return ZoneView(
        zone=stay.zone.name,
        affliction=stay.about,
        dc=stay.zone.dc,
        terms=stay.zone.terms,
        checks=stay.checks,
        next_at=next_at,
        hidden=stay.cause.hidden,
        timing=f"{timing}; Disadvantage {levels:,}" if levels else timing,
    )


def _dose(dose: Dose, when: When) -> DoseView:
    timing = f"next attack {when(dose.next_at)}; {dose.attacks} left"
    return DoseView(
        toxin=dose.about,
        tn=dose.toxin.tn,
        attacks=dose.attacks,
        next_at=dose.next_at,
        hidden=dose.cause.hidden,
        timing=timing,
    )


def boost_words(boost: Boost, now: int) -> str:
    against = f" against {boost.against}" if boost.against else ""
    lasts = "on the next save" if boost.ends_at is None else f"for {_at_a_glance(max(boost.ends_at - now, 0))} more"
    return f"{boost.label.capitalize()} {boost.amount:+}{against}, {lasts}"


def _toxicity(creature: Creature, con: int) -> ToxicityView:
    level, next_wound = creature.toxicity, toxicity.wound_at(con, creature.wounds + 1)
    healable_at = [toxicity.wound_at(con, number) - 1 for number in range(1, creature.wounds + 1)]
    lines = []
    if level:
        lines.append(
            f"Toxicity {level}: -{level}D to all rolls. Next wound at {next_wound}, {next_wound - level} away."
        )
    if creature.wounds:
        states = [
            f"wound {number} " + ("can be healed" if level <= at else f"heals at toxicity {at} or less")
            for number, at in enumerate(healable_at, 1)
        ]
        down = ", and down" if creature.wounds >= creature.sheet.max_wounds else ""
        lines.append(
            f"{counted(creature.wounds, 'wound')} (limit {creature.sheet.max_wounds}{down}): {listed(states)}."
        )
    if creature.fatigue:
        limit = creature.sheet.max_fatigue
        of = f" of {limit}{': collapsed' * (creature.fatigue >= limit)}" if limit else ""
        held = f" Rest cannot lift {creature.held_fatigue} of it until toxicity is 0." if creature.held_fatigue else ""
        lines.append(f"Fatigue {creature.fatigue}{of}.{held}")
    return ToxicityView(
        penalty=level,
        next_wound_at=next_wound,
        healable_at=healable_at,
        held_fatigue=creature.held_fatigue,
        lines=lines,
    )


def _sheet(creature: Creature) -> SheetView:
    sheet = creature.sheet
    venom = sheet.carries[0] if sheet.carries else None
    return SheetView(
        **asdict(sheet),
        fort=sheet.fortitude,
        own_dice=creature.own_dice,
        foe=creature.foe,
        venom=venom.name if venom else None,
        venom_dc=venom.dc if venom else None,
    )
