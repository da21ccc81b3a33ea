"""Invents effects of every kind, nested as the model allows, for the tests that write them and read them back."""

from malady.data.vocabulary import vocabulary
from malady.model import effect_kinds as kinds
from malady.model.affliction import Affliction, Stage
from malady.model.duration import Duration
from malady.model.harm import Condition, Damage, Lock

AWKWARD = (
    "it has eaten",
    "the Moon is full, or nearly",
    "it takes 1d6 fire damage",
    "Stage 2; DC 15 Will save (1 round)",
    "it says «no» and “yes” \\ *twice*",
    "it is a fiend",
    "sickened 1. Otherwise dead",
    "Éowyn's [song] ends",
)
KNOWN = [" ".join(phrase) for phrase in vocabulary() if all(map(str.isalpha, phrase))]
ORDINARY = ("sings", "wet", "near a toad", "softly")
TRAITS = ("fiend", "undead", "elf", "marsh folk", "squid")


class Inventor:
    def __init__(self, rng):
        self.rng = rng
        self.pick = rng.choice

    def affliction(self):
        stages = tuple(
            Stage(
                damage=self.pick(((), (self.damage(),))),
                conditions=self.pick(((), (Condition("sickened", 1),))),
                interval=self.pick((None, self.time(), self.time())),
                note=self.pick((None, None, "its hair falls out", self.own_words())),
                effects=self.distinct(self.any, 2),
            )
            for _ in range(self.rng.randint(2, 3))
        )
        whole = (*self.distinct(self.standing, 1), *self.rng.sample(self.of_exposure(), self.rng.randint(0, 2)))
        return Affliction(
            name="Sample", traits=("poison",), dc=15, stages=stages, effects=tuple(self.rng.sample(whole, len(whole)))
        )

    def distinct(self, make, depth):
        """Effects that a stage's line in the workshop holds."""
        effects = dict.fromkeys(make(depth) for _ in range(self.rng.randint(0, 3)))
        short = (kinds.DealDamage, kinds.Kill, kinds.Floor)
        return tuple(each for each in effects if not isinstance(each, short) and getattr(each, "permanent", True))

    def some(self, make, depth, least=1):
        return tuple(make(depth - 1) for _ in range(self.rng.randint(least, 2)))

    def own_words(self):
        """An author's words: awkward ones, ordinary ones, or a jumble of those that the grammar knows."""
        jumble = " ".join(self.pick(self.pick((KNOWN, KNOWN, ORDINARY))) for _ in range(self.rng.randint(1, 3)))
        opening = self.pick(("it ", "it is ", "the toad ", ""))
        return self.pick((self.pick(AWKWARD), opening + jumble, opening + jumble))

    def time(self):
        return Duration.parse(self.pick(("1 round", "10 minutes", "1d4 hours", "1 day", "2d6+1 days", "1 year")))

    def damage(self):
        return Damage.parse(self.pick(("1d6 poison", "2d4+1 persistent bleed", "3 fire", "1d8")))

    def any(self, depth):
        return self.pick((self.momentary, self.standing))(depth)

    def momentary(self, depth):
        pick, some = self.pick, self.some
        conditions = ("dazed", "clumsy 2", "drained +1 up to 4", "itchy 2", "confused for 1 minute")
        simple = [
            lambda: kinds.GiveCondition(condition=Condition.parse(pick(conditions)), permanent=self.rng.random() < 0.3),
            lambda: kinds.DealDamage(damage=self.damage()),
            kinds.Kill,
            lambda: kinds.Attempt(
                save="reflex",
                dc=pick((None, 20)),
                basic=True,
                failure=(kinds.DealDamage(damage=Damage.parse("4d6 fire")),),
                critical_failure=pick(((), (kinds.Kill(),))),
            ),
            lambda: pick((kinds.MoveStage(to=pick((0, 1, 2))), kinds.MoveStage(by=pick((-1, 2))))),
            lambda: kinds.Expose(
                affliction=pick(("Salt Lung", "Curse of the Deep (Greater)")),
                dc=pick((None, 20)),
                stage=pick((None, 2)),
            ),
            lambda: kinds.Announce(text=pick(("its eyes glow", *AWKWARD))),
            lambda: kinds.Later(
                at=pick(("dawn", "midnight")),
                announce=pick(("rises as a Ghoul", f"rises as {self.own_words()}", self.own_words())),
            ),
            lambda: kinds.Temporary(duration=self.time(), effects=some(self.lasting, depth)),
        ]
        nested = [
            lambda: kinds.Attempt(
                save=pick(("flat", "will")),
                dc=11,
                failure=some(self.momentary, depth),
                critical_failure=some(self.momentary, depth, 0),
            ),
            lambda: kinds.Attempt(save="reflex", success=some(self.momentary, depth)),
            lambda: kinds.Later(
                after=self.time(), announce=pick((None, "it hatches")), effects=some(self.momentary, depth)
            ),
            lambda: self.branch(self.momentary, depth),
        ]
        return pick(simple + nested * 2 if depth > 0 else simple)()

    def lasting(self, _):
        pick = self.pick
        return pick(
            (
                kinds.Modifier(
                    amount=pick((-10, -1, 2)),
                    type=pick((None, "status", "item")),
                    to=pick(("saves", "will", "ac", "speed", "checks", "stealth", "rolls to recall, or forget")),
                    against=pick((None, "fear", kinds.ITSELF, "Hags' spells")),
                ),
                kinds.Disadvantage(
                    levels=pick((1, 3)),
                    to=pick(("saves", "will", "attacks", "rolls to recall, or forget")),
                    against=pick((None, "fear", kinds.ITSELF, "Hags' spells")),
                ),
                kinds.Advantage(to=pick(("saves", "checks")), twice=pick((True, False))),
                kinds.Weakness(type=pick(("fire", "all", "salt and iron")), amount=5),
                kinds.Resistant(type="cold", amount=2),
                kinds.Cannot(do=pick(("speak", "be woken", "talk", self.own_words()))),
            )
        )

    def standing(self, depth):
        pick, some = self.pick, self.some
        simple = [
            lambda: self.lasting(depth),
            lambda: self.lasting(depth),
            lambda: kinds.Outlast(condition=pick(("blinded", "itchy")), duration=pick((None, self.time()))),
            lambda: pick((kinds.Cap(stage=2), kinds.NoWorsening(), kinds.SecretSaves(), kinds.UntilTreated())),
            lambda: pick((kinds.NoImproving(), kinds.CounteractRank(rank=4))),
            lambda: kinds.Tied(condition=pick(("slowed", "itchy")), to="sickened"),
            kinds.Floor,
            kinds.Unhealable,
            lambda: kinds.HinderHealing(healing="halved"),
            lambda: kinds.LockCondition(lock=Lock.parse(pick(("drained", "sickened below 1")))),
        ]
        triggers = [("damage", None), ("damage", "fire"), ("condition", "prone"), ("control", self.own_words())]
        triggers += [("failed save", None), ("failed save", "critical")]
        triggers += [(trigger, None) for trigger in ("turn start", "turn end", "initiative", "rest", "death")]
        trigger, of = pick(triggers)
        nested = [
            lambda: kinds.Every(
                period=self.time(), effects=some(self.momentary, depth), until=pick((None, None, self.own_words()))
            ),
            lambda: kinds.When(trigger=trigger, of=of, effects=some(self.momentary, depth)),
            lambda: self.branch(self.any, depth),
        ]
        return pick(simple + nested * 2 if depth > 0 else simple)()

    def branch(self, make, depth):
        yes, no = self.rng.sample((self.some(make, depth), self.some(make, depth, 0)), 2)
        return self.pick(
            (
                kinds.IfTraits(traits=self.traits(), effects=yes, otherwise=no),
                kinds.Question(ask=self.own_words(), effects=yes, otherwise=no),
                kinds.OneOf(options=(yes, no), random=self.rng.random() < 0.5),
            )
        )

    def traits(self):
        return tuple(self.rng.sample(TRAITS, self.rng.randint(1, 2)))

    def of_exposure(self):
        pick = self.pick
        return [
            kinds.OnlyAffects(traits=self.traits()),
            kinds.Spares(traits=self.traits()),
            kinds.OnInitialSave(
                degree="success", stage=pick((0, 1)), cap=pick((None, 1)), effects=self.some(self.momentary, 2, 0)
            ),
            kinds.Addiction(dc=pick((None, 20)), virulent=pick((True, False)), cap=pick((None, 1))),
            kinds.Relapse(),
            kinds.Immunity(after=pick(("recovery", "success")), duration=pick((None, Duration(2, "day")))),
        ]
