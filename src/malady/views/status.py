"""The GM's view of a campaign: who has what, what it does, and what comes next."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator

from msgspec.structs import asdict, replace

from malady.model.duration import DAY, HOUR, MINUTE, ROUND, spoken
from malady.model.effect_kinds import (
    CounteractRank,
    Every,
    HinderHealing,
    Later,
    LockCondition,
    NoImproving,
    When,
    in_words,
)
from malady.model.harm import PERSISTENT_DAMAGE
from malady.model.names import counted, listed
from malady.rules.afflictions import coating, decisions, hiding, supplies, zones
from malady.rules.afflictions.branches import Decision, words_of
from malady.rules.afflictions.remedies import ELIXIRS
from malady.rules.checks import levels
from malady.rules.checks.check import Check, PoolCheck
from malady.rules.checks.saves import FOR_THE_GM, prolonged_checks
from malady.rules.corrections import replay
from malady.rules.health import conditions, dying, resting
from malady.rules.state.creature import Creature, Supply
from malady.rules.state.ongoing import (
    DYING,
    TREATMENT,
    UNCONSCIOUS,
    Boost,
    Case,
    Dose,
    HeldCondition,
    Lasting,
    Moving,
    Persistent,
    Recurrence,
    Reminder,
    Stay,
)
from malady.rules.state.timers import Step
from malady.rules.time import resolve
from malady.rules.time.play import Play
from malady.rules.time.schedule import AS_A_TURN_STARTS, next_news
from malady.rules.toxins import toxicity
from malady.views import in_force
from malady.views.log import narration
from malady.views.schema import (
    CaseView,
    CheckView,
    ConditionView,
    CreatureView,
    DecisionView,
    DoseView,
    NextUp,
    Notice,
    PendingView,
    SheetView,
    ToxicityView,
    ZoneView,
)

_THIS_TURN = "at the end of its turn"
_ENDINGS = {
    "rest": "eases with a night's rest",
    "rounds": "counts down each round",
    "retching": "eases by retching",
    "full health": "ends with a rest at full health",
    None: "stays until removed",
}


Timing = Callable[[int], str]
"""Puts a moment into words, such as "in 2 rounds"."""


def _at_a_glance(seconds: int) -> str:
    """`about 1 day` for 23 hours 59 minutes 48 seconds. The nearer a thing is, the more exactly it is told."""
    step = HOUR if seconds >= DAY else 5 * MINUTE if seconds >= HOUR else MINUTE if seconds >= 10 * MINUTE else 1
    rounded = (seconds + step // 2) // step * step
    return spoken(seconds) if rounded == seconds else f"about {spoken(rounded)}"


def _timer(play: Play, creature: Creature) -> Timing:
    """How to say when something falls due for this creature: by its turns if it is taking them."""
    now, in_turns = play.world.time_of(creature), play.world.takes_turns(creature)

    def when(at: int) -> str:
        if at <= now:
            return "now"
        return _THIS_TURN if in_turns and at - now <= ROUND else f"in {_at_a_glance(at - now)}"

    return when


def creature_view(play: Play, creature: Creature) -> CreatureView:
    now, alive = play.world.time_of(creature), not creature.dead
    present, when = conditions.conditions_of(creature), _timer(play, creature)
    lockable = [*present, PERSISTENT_DAMAGE] if creature.persistent else present
    doses = [*creature.doses, *(queued for queued in creature.queue if isinstance(queued, Dose))]
    checks = replay.rerollable(creature)
    return CreatureView(
        id=creature.id,
        name=creature.name,
        hp=creature.hp,
        max_hp=creature.max_hp,
        damage=creature.damage,
        dead=creature.dead,
        conditions=present,
        persistent={running.damage.type: str(running.damage.dice) for running in creature.persistent},
        afflictions={case.about: _case(creature, case, when, alive, lockable) for case in creature.cases},
        speed=in_force.speed(play.book, creature),
        in_force=in_force.summary(play.book, creature),
        reminders=[*_on_the_clock(creature, when)],
        adds_up=in_force.adds_up(creature),
        coating=dose.harm.name if (dose := coating.on_weapon(creature, now)) else None,
        coating_expires=when(dose.ends_at) if dose and dose.ends_at is not None else None,
        supplies=supplies.counts(creature),
        doses_carried=_carried(creature),
        immunities=[
            f"Immune to {each.to}" + ("" if each.ends_at is None else f", ending {when(each.ends_at)}")
            for each in creature.immunities
            if alive
        ],
        quarantined=alive and play.world.confines(creature),
        toxicity=creature.toxicity,
        fatigue=creature.fatigue,
        wounds=creature.all_wounds,
        locked_wounds=toxicity.locked_wounds(creature),
        pending=pending_view(play, creature),
        effects=[_condition(play, creature, name, value) for name, value in present.items()],
        zones=[_zone(play, creature, stay, when) for stay in creature.stays if alive],
        doses=[_dose(each, when) for each in doses if alive],
        boosts=[boost_words(boost, now) for boost in creature.boosts if alive],
        toxic=_toxicity(creature, creature.sheet.con or 0)
        if creature.sheet.con is not None or creature.all_wounds
        else None,
        counts_damage=bool(creature.sheet.hp or creature.damage) or "hp" in play.book.game.offers.statistics,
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


def _carried(creature: Creature) -> list[Supply]:
    counts = supplies.counts(creature)
    return [each for each in creature.supplies if each.count or not counts[each.name]]


def _on_the_clock(creature: Creature, when: Timing) -> Iterator[str]:
    for reminder in creature.reminders:
        yield f"{_sentence(when(reminder.next_at))}, from {reminder.about}: {_foretold(reminder.effect)}."
    for lasting in () if creature.dead else creature.lasting:
        yield f"From {lasting.cause.about}: {in_words(lasting.effect.effects)}, ending {when(lasting.ends_at)}."


def _foretold(later: Later) -> str:
    return listed(filter(None, (later.announce, in_words(later.effects))))


def pending_view(play: Play, creature: Creature, *, for_player: bool = False) -> PendingView | None:
    pending = creature.pending_check and play.pending(creature)
    if not (creature.pending_check and pending):
        return None
    check = pending.check
    with_dc = not (for_player and isinstance(check, Check) and check.secret_dc)
    if isinstance(check, PoolCheck):
        numbers = {"tn": check.tn, "dice": check.dice, "automatic": check.automatic}
    else:
        numbers = {
            "dc": check.dc if with_dc else None,
            "modifier": check.modifier,
            "disadvantage": check.disadvantage,
            "advantage": check.advantage,
        }
    return PendingView(
        id=creature.pending_check[0],
        check=check.kind,
        against=check.against,
        title=narration.title(check),
        terms=narration.terms(check, with_dc=with_dc),
        riders=[rider for rider in narration.riders(check) if not (for_player and rider in FOR_THE_GM)],
        stakes=nearness_of_death(play, creature) if check.kind == "recovery" else None,
        hidden=pending.hidden,
        **numbers,
    )


def nearness_of_death(play: Play, creature: Creature) -> str | None:
    if creature.dead or not (dying.applies(play.book, creature) and dying.value(creature)):
        return None
    return f"Dying {dying.value(creature)}, dies at {conditions.dies_at(play.book, creature)}"


def notices_of(creatures: Iterable[Creature]) -> list[Notice]:
    """Each once, oldest first."""
    alike: dict[str, dict[str, int]] = defaultdict(dict)
    for creature in creatures:
        for text, at in creature.notices.items():
            alike[text][creature.name] = at
    found = (Notice(text=text, who=[*times], at=max(times.values())) for text, times in alike.items())
    return sorted(found, key=lambda notice: notice.at)


def next_up(play: Play, creature: Creature) -> NextUp | None:
    # A rest with nothing to mend is no news.
    due = next_news(play, creature if resting.has_use(play, creature) else replace(creature, rest=None))
    if due is None:
        return None
    check = resolve.check_for(play, creature, due)
    match due.subject:
        case _ if check:
            what = f"{narration.title(check)}, {narration.terms(check)}"
        case Recurrence(about=about, effect=effect):
            what = f"{about}: {in_words(effect.effects)}"
        case Reminder(about=about, effect=later):
            what = f"{about}: {_foretold(later)}"
        case Lasting(effect=temporary):
            what = f"{_sentence(in_words(temporary.effects))} ends"
        case Case() as case if due.step == Step.RELIEF_ENDS:
            what = f"The conditions of {case.about} return"
        case Case() as case:
            what = f"{case.about} {'takes hold' if due.step == Step.ONSET else 'runs its course'}"
        case Persistent(damage=damage):
            what = f"{damage} damage"
        case HeldCondition() if due.step == Step.LATER:
            what = "May wake"
        case HeldCondition() as held:
            what = f"{conditions.label(held.name, held.value)} {'ends' if due.step == Step.EXPIRY else 'eases'}"
        case Stay(about=about):
            what = f"A dose of {about}"
        case Boost(label=label):
            what = f"The {label} wears off"
        case _:
            what = "Daily healing" if due.step == Step.HEALING else "Recovery from rest"
    when = _timer(play, creature)(due.at)
    if due.step in AS_A_TURN_STARTS and when == _THIS_TURN:
        when = "as its turn starts"
    return NextUp(at=due.at, who=creature.name, what=what, when=when)


def _case(creature: Creature, case: Case, when: Timing, alive: bool, present: Collection[str]) -> CaseView:
    next_at, ends_at = (case.next_at, case.ends_at) if alive else (None, None)
    timing = []
    if next_at is not None and (ends_at is None or next_at < ends_at):
        timing.append(f"{f'stage {case.stage} begins' if case.onset else 'next save'} {when(next_at)}")
    elif alive:
        timing.append("no more saves")
    if ends_at is not None:
        timing.append(f"ends {when(ends_at)}")
    if case.streak and alive and not creature.in_force(NoImproving, case):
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
        notes=[] if case.onset else _notes(creature, case, when, present),
        riders=list(case.affliction.riders),
        controls=[*decisions.controls(creature, case)] if alive else [],
        decisions=[_decision(case, each) for each in decisions.open_to(creature, case)]
        if case.affliction.branches
        else [],
        treated=case.treated,
        secrets=hiding.secrets_of(creature, case) if alive else {},
        named=hiding.is_named(creature, case),
    )


def _decision(case: Case, decision: Decision) -> DecisionView:
    words = words_of(decision)
    chosen = case.answers.get(words)
    return DecisionView(
        words=words, options=in_force.answers_to(decision), chosen=chosen or 0, answered=chosen is not None
    )


def hindrances(creature: Creature, case: Case, present: Collection[str]) -> list[str]:
    """How a case keeps these conditions from easing and its victim from healing."""
    notes = []
    for lock in (effect.lock for effect in creature.in_force(LockCondition, case) if effect.lock.condition in present):
        notes.append(f"{lock.condition.capitalize()} cannot be reduced{f' below {lock.floor}' if lock.floor else ''}.")
    if healing := {effect.healing for effect in creature.in_force(HinderHealing, case)}:
        notes.append(f"Healing is {'blocked' if 'blocked' in healing else 'halved'}.")
    if case.unhealed:
        notes.append(f"{counted(case.unhealed, 'hit point')} cannot be healed for now.")
    return notes


def _notes(creature: Creature, case: Case, when: Timing, present: Collection[str]) -> list[str]:
    notes = [*filter(None, [case.current.note]), *hindrances(creature, case, present)]
    timers = {each.effect: each.next_at for each in creature.recurring if each.about == case.about}
    for effect in creature.effects_of(case):
        if isinstance(effect, Every) and not creature.dead and effect in timers:
            notes.append(f"{_sentence(str(effect))}; next {when(timers[effect])}.")
        elif isinstance(effect, When) and effect.trigger != "control":
            notes.append(f"{_sentence(str(effect))}.")
    # Where both a stage and the whole affliction say one of these, the stage's counts.
    last = (*creature.in_force(NoImproving, case)[-1:], *creature.in_force(CounteractRank, case)[-1:])
    notes += [f"{_sentence(str(effect))}." for effect in last]
    if case.relieved_until is not None:
        notes.append(f"The last dose holds off these conditions, and wears off {when(case.relieved_until)}.")
    return notes


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _condition(play: Play, creature: Creature, name: str, value: int | None) -> ConditionView:
    rule, when = play.book.condition(name), _timer(play, creature)
    givers = [case.about for case in creature.cases if name in case.conditions]
    lasts = [f"from {listed(givers)}"] if givers else []
    for held in creature.held:
        if held.name == name:
            lasts.append(_ending(play, creature, held, when))
    return ConditionView(
        name=name, label=conditions.label(name, value), effect=rule.explain(value), lasts="; ".join(lasts)
    )


def _ending(play: Play, creature: Creature, held: HeldCondition, when: Timing) -> str:
    if held.ends_at is not None:
        return f"ends {when(held.ends_at)}"
    if held.name == DYING and play.rules.dying:
        return f"dies at Dying {conditions.dies_at(play.book, creature)}"
    if held.name == UNCONSCIOUS and play.rules.dying and creature.hp == 0 and not held.permanent:
        return "until it has hit points"
    return "permanent" if held.permanent else _ENDINGS[play.book.condition(held.name).ends_by]


def _zone(play: Play, creature: Creature, stay: Stay, when: Timing) -> ZoneView:
    exempt = zones.exempt(play.book, creature, stay)
    next_at = None if exempt else stay.next_at
    what = "dose" if stay.toxin else "check"
    timing = f"no {what}s: {exempt}" if next_at is None else f"next {what} {when(next_at)}"
    if any(isinstance(queued, Moving) and queued.about == stay.about for queued in creature.queue):
        timing = "leaving once the waiting check is rolled"
    worn = levels.capped(play.rules, prolonged_checks(play.rules, stay))
    return ZoneView(
        zone=stay.zone.name,
        affliction=stay.about,
        dc=stay.zone.dc,
        terms=zones.terms(stay),
        checks=stay.checks,
        next_at=next_at,
        hidden=stay.cause.hidden,
        timing=f"{timing}; Disadvantage {worn:,}" if worn else timing,
    )


def _dose(dose: Dose, when: Timing) -> DoseView:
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
    against = f" against {target}" if (target := boost.against or boost.affliction) else ""
    lasts = "always" if boost.always else f"on the next {'roll' if boost.unit == 'dice' else 'save'}"
    if boost.ends_at is not None:
        lasts = f"for {_at_a_glance(boost.ends_at - now)} more" if boost.ends_at > now else "about to wear off"
    # Everyone knows a remedy's type.
    type = f" {boost.type}" if boost.type and boost.label not in (*ELIXIRS, TREATMENT) else ""
    size = f": {boost.size}" if boost.unit == "levels" else f" {boost.size}"
    on = f" on {boost.save.capitalize()}" if boost.save and boost.label not in ELIXIRS else ""
    on = " to Endurance" if boost.unit == "dice" else on
    return f"{boost.title}{size}{type}{on}{against}, {lasts}"


def _toxicity(creature: Creature, con: int) -> ToxicityView:
    level, next_wound = creature.toxicity, toxicity.wound_at(con, creature.wounds + 1)
    healable_at = [toxicity.wound_at(con, number) - 1 for number in range(1, creature.wounds + 1)]
    lines = []
    if level:
        lines.append(
            f"Toxicity {level}: -{level}D to all rolls. "
            f"Next wound at toxicity {next_wound} ({next_wound - level} more)."
        )
    if creature.all_wounds:
        states = [
            f"wound {number} " + ("can be healed" if level <= at else f"can be healed at toxicity {at} or less")
            for number, at in enumerate(healable_at, 1)
        ]
        if creature.ordinary_wounds:
            states.append(f"{counted(creature.ordinary_wounds, 'ordinary wound')} can be healed")
        down = ", so it is down" if creature.all_wounds >= creature.sheet.max_wounds else ""
        lines.append(
            f"{counted(creature.all_wounds, 'wound')} (limit {creature.sheet.max_wounds}{down}): {listed(states)}."
        )
    if creature.fatigue:
        limit = creature.sheet.max_fatigue
        of = f" of {limit}{': collapsed' * (creature.fatigue >= limit)}" if limit else ""
        held = (
            f" Rest cannot remove {creature.held_fatigue} of it until toxicity is 0." if creature.held_fatigue else ""
        )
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
