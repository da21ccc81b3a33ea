"""Forgetting whatever cannot change the odds, so that creatures with the same future are one state."""

from malady.chances.exact.weighing import Weighing
from malady.chances.metrics import afflicted
from malady.chances.relevance import only_hurts, waits_on_damage, with_successors
from malady.model.effect_kinds import Advantage, Attempt, Expose, Modifier, Moment, OneOf, Tied, When, walk
from malady.model.saves import SAVES, Save
from malady.rules.afflictions.branches import words_of
from malady.rules.checks import features
from malady.rules.checks.check import HOPELESS
from malady.rules.checks.saves import is_prolonged
from malady.rules.health import conditions
from malady.rules.health.dying import OF_THE_DYING_TRACK
from malady.rules.state.creature import Creature
from malady.rules.state.ongoing import UNCONSCIOUS, Boost, Case, Exposure, FurtherDoses, Moving, Retching, Stay


class Trimmer:
    def __init__(
        self,
        scene: Weighing,
        starts: list[Creature],
        aids: list[Boost],
        *,
        hp: int | None,
        damage: bool,
        counting: bool,
    ):
        """`starts` and `aids` hold every affliction, DC and boost that the creature can start with.

        Drained counts only if there is an `hp`, and a stay's earlier checks only if `counting`.
        """
        mortal = scene.mortal
        self._scene, self._mortal, self._drain = scene, mortal, hp is not None
        creature, things = starts[0], [thing for start in starts for thing in start.caused()]
        afflictions = with_successors(scene.book, (each for start in starts for each in start.afflictions()))
        effects = [effect for affliction in afflictions if not affliction.plain for effect in affliction.every_effect]
        # Effects can call for any save at any DC.
        open_ended = any(isinstance(effect, Attempt | Expose) for effect in effects)
        self.has_triggers = any(isinstance(effect, When) for effect in effects)
        self._damage = damage or mortal or waits_on_damage(effects)
        self._awaited = {each.of for each in effects if isinstance(each, When) and each.trigger == "condition"}
        """The conditions that effects depend on. None stands for any."""
        self._awaited |= {name for each in effects if isinstance(each, Tied) for name in (each.condition, each.to)}
        saves: set[Save] = {*SAVES} if open_ended else {affliction.save for affliction in afflictions}
        if any(isinstance(thing, Retching) for thing in things):
            saves.add("fortitude")
        self._saves = saves if scene.rules.conditions_affect_saves else set()
        random = (each for each in effects if isinstance(each, OneOf) and each.random)
        self._rolled_afresh = {
            words_of(each) for each in random if all(one.moment is not Moment.THROUGHOUT for one in walk(each.inner))
        }
        """The random choices that leave nothing standing, and so need not be remembered."""
        self._mattering: dict[str, bool] = {}
        dcs = [thing.dc for thing in things if isinstance(thing, Case | Exposure | Retching)]
        zones = [thing.zone for thing in things if isinstance(thing, Stay | Moving) and thing.zone]
        dcs += [zone.dc for zone in zones if zone.dc is not None]
        dcs += [thing.dc.lowest for thing in things if isinstance(thing, FurtherDoses) and thing.dc]
        own = features.features_of(scene.book, creature).values()
        benefits = [*(benefit for feature in own for benefit in feature.saves), *creature.sheet.benefits]
        boosts = [*aids, *(boost for start in starts for boost in start.boosts)]
        helps = [*effects, *(each for zone in zones for each in zone.effects)]
        helps += [each for lasting in creature.lasting for each in lasting.effect.effects]
        bonuses = [
            *(boost.amount for boost in boosts),
            *(benefit.bonus for benefit in benefits),
            *(effect.amount for effect in helps if isinstance(effect, Modifier)),
        ]
        best = max(map(creature.sheet.save, saves), default=0) + sum(max(bonus, 0) for bonus in bonuses)
        # Advantage can make up for any penalty, and for any number of earlier checks.
        self._advantaged = (
            any(boost.unit == "levels" for boost in boosts)
            or any(benefit.advantage for benefit in benefits)
            or any(isinstance(effect, Advantage) for effect in helps)
            or any(rule.advantage for rule in scene.book.conditions.values())
        )
        counting = counting and any(is_prolonged(scene.rules, zone) for zone in zones)
        self._most_checks = 0 if not counting else None if self._advantaged else scene.rules.max_disadvantage
        fatal_drain = creature.drained + ((creature.sheet.hp if mortal else hp) or 0) // creature.sheet.hp_per_level + 1
        self._ceiling = max(best - (0 if open_ended else min(dcs, default=0)) + HOPELESS, fatal_drain)

    def trim(self, creature: Creature) -> None:
        if self._mortal and creature.dead:
            # Only the death is asked about, so all the dead are one.
            creature.cases, creature.held, creature.boosts, creature.drained = [], [], [], 0
        if not self._damage:
            creature.persistent = []
            creature.recurring = [each for each in creature.recurring if not only_hurts(each.effect)]
        if creature.reminders:
            creature.reminders = [reminder for reminder in creature.reminders if reminder.effect.effects]
        if self._most_checks is not None:
            for stay in creature.stays:
                stay.checks = min(stay.checks, self._most_checks)
        if not (afflicted(creature) or creature.stays or creature.triggered or creature.reminders):
            creature.held, creature.boosts, creature.immunities = creature.held if self._mortal else [], [], []
        for case in creature.cases:
            if case.answers and self._rolled_afresh:
                case.answers = {words: each for words, each in case.answers.items() if words not in self._rolled_afresh}
            if case.conditions:
                kept = filter(self._matters, case.conditions)
                case.conditions = {name: self._capped(name, case.conditions[name]) for name in kept}
        if creature.held:
            creature.held = [held for held in creature.held if self._matters(held.name)]
            for held in creature.held:
                if held.name == UNCONSCIOUS:
                    held.next_at = None  # That a stable hero may wake is only told to the GM.
                # One that counts down will come back under any ceiling, so its true value matters.
                if held.next_at is None:
                    held.value = self._capped(held.name, held.value)
            # The order that they came in matters only to those with a timer.
            creature.held.sort(key=lambda held: held.name if held.next_at is held.ends_at is None else "")
        if self._drain:
            conditions.settle(self._scene, creature)

    def _matters(self, name: str) -> bool:
        if name not in self._mattering:
            rule = self._scene.book.condition(name)
            on_saves = any(map(rule.bears_on, self._saves))
            on_life = rule.drains or name in OF_THE_DYING_TRACK if self._mortal else self._drain and rule.drains
            self._mattering[name] = bool({name, None} & self._awaited) or on_saves or on_life
        return self._mattering[name]

    def _capped(self, name: str, value: int | None) -> int | None:
        """Past some value a penalty makes every save hopeless. Levels never quite do."""
        if not value or value <= self._ceiling or self._advantaged or self._scene.book.condition(name).disadvantage:
            return value
        return self._ceiling
