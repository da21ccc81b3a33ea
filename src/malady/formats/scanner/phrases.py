"""The one table of the phrases that Malady acts on, in the order that they are tried and written.

To add a phrase, add a row, and run scripts/phrase_reference.py to put its examples on the formats page. The scanner,
the stat block writer, `show --explain` and the tests all work from this table. `grammar` describes the kinds of row.
"""

from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from malady import data
from malady.formats.scanner import changes
from malady.formats.scanner.grammar import CONDITION, Change, Effect, Found, Grammar, Phrase, Rule
from malady.formats.scanner.words import DICE, TIME, any_of, is_word, known_conditions
from malady.model.affliction import Affliction, Stage
from malady.model.dice import Dice
from malady.model.effects import DAMAGE_TYPES, PERSISTENT_DAMAGE, UNTYPED, Condition, Damage, Lock

# The parts that patterns are made of.

_TYPE = rf"(?:{any_of(DAMAGE_TYPES)})"
_NOT_A_TYPE = (
    "(?:splash|extra|additional|more|less|bonus|ability|str|dex|con|int|wis|cha|strength|dexterity|constitution"
    "|intelligence|wisdom|charisma|persistent) "
)
_AMOUNT = rf"(?P<dice>[0-9]{{1,3}}(?:,[0-9]{{3}})+|{DICE})"
_NAME = rf"(?:permanent(?:ly)? )?(?:(?:the|its|their|your) )?(?P<name>{CONDITION})"
_CALLED = r"(?: (?:condition|value)){0,2}"
_VALUE = rf"(?!{TIME})(?P<value>[0-9]{{1,9}})(?![0-9]|d[0-9]| (?:{_TYPE}|persistent|damage)\b)"
_FEET = r"(?: (?:feet|ft)\b)?"
_LASTING = rf"(?: (?P<bracket>\()?for (?P<time>{TIME})(?(bracket)\)))?"

_CANT = r"(?:can't|cannot|can not|can never|may not|doesn't|does not|don't|do not|won't|(?:is |are )?unable to)"
_FORBIDDEN = r"(?:can't|cannot|can not|can never|may not|(?:is |are )?unable to|(?<=rest )(?:doesn't|does not))"
_HP = r"(?:hit points|hp)"
_OF_HEALING = ("heal", "hit points", "hp")
_ENDS = r"(?=$|[,;]| (?:until|while|as long|for the|and|nor)\b)"
# "Magical healing" and the like are only some healing.
_ALL_HEALING = r"(?:^|(?<=and )|(?<=but )|(?<=, )|(?<=its )|(?<=your )|(?<='s )|\b(?:all|any) )healing"

_ONE = rf"(?:{CONDITION}|persistent (?:[a-z]+ )?damage)"
_NAMES = rf"(?P<names>{_ONE}(?:(?:,? and|,? or|,) (?:the )?{_ONE}){{0,8}})(?: (?:condition|value)s?(?: values?)?)?"
_THE_NAMES = (
    rf"(?:^|(?<=the )|(?<=any )|(?<=its )|(?<=your )|(?<=their )|(?<='s )|(?<=, )){_NAMES}"
    r"(?P<aside> (?:from|caused|gained|inflicted|imposed|imparted|granted|given|it|this|is|are)\b[^,;]{0,90}?)?"
)
_LESSEN = (
    r"(?:(?:reduce|remove|decrease|improve|cure)d?|(?:end|lower|heal|staunch)(?:ed)?|stop(?:ped)?|go away"
    r"|recover(?:ed)?(?: from)?)"
)
_BELOW = r"(?: below (?:[a-z]+ )?(?P<floor>[0-9]{1,6}))?"

_UP = r"(?:increase[sd]?|raise[sd]?|rises?|goes up|worsens?)"
_EITHER_WAY = rf"(?:{_UP}|decrease[sd]?|reduce[sd]?|lower(?:s|ed)?|drops?|change[sd]?)"
_NEW_AMOUNT = rf"(?:{CONDITION} )?(?P<amount>{DICE})(?: (?P<type>{_TYPE}))?(?: damage)?"
_OLD, _NEW = "(?P<old>.+?)", "(?P<new>.+)"


# What the longer rows build and write.


def _damage(found: Found) -> Stage | None:
    type = found["type"] or UNTYPED
    damage = Damage(Dice.parse(found["dice"].replace(",", "")), type, "persistent" in found[0])
    return Stage(damage=(damage,)) if is_word(type) else None


def _condition(found: Found) -> Stage:
    [name] = found.conditions("name")
    return Stage(conditions=(Condition(name, found.number("value"), found.time("time")),))


def _cumulative(found: Found) -> Stage:
    [name] = found.conditions("name")
    return Stage(conditions=(_made_cumulative(found, Condition(name, found.number("value"), found.time("time"))),))


def _made_cumulative(found: Found, condition: Condition) -> Condition:
    name, value, duration = condition.name, condition.value, condition.duration
    return Condition(name, value, duration, "failure" if found["failure"] else "entry", found.number("cap"))


def _made_lasting(found: Found, condition: Condition) -> Condition:
    duration = condition.duration or found.time("time")
    return Condition(condition.name, condition.value, duration, condition.cumulative, condition.cap)


def _condition_words(condition: Condition, stage: Stage) -> str:
    # One that Malady does not know is called a condition, so that it is not taken for a note.
    name = condition.name if condition.name in data.conditions() else f"the {condition.name} condition"
    value, _, time = str(condition).removeprefix(condition.name).partition(" for ")
    if not time:
        return name + value
    # In a stage with no interval, a bare "for 1 hour" could be taken for one.
    return f"{name}{value} for {time}" if stage.interval else f"{name}{value} (for {time})"


def _locks(found: Found) -> Stage:
    names = found.conditions("names") + ([PERSISTENT_DAMAGE] if "persistent" in found["names"] else [])
    return Stage(locks=tuple(dict.fromkeys(Lock(name, found.number("floor") or None) for name in names)))


def _lock_words(lock: Lock) -> str:
    words = f"{lock.condition} can't be reduced"
    return f"{words} below {lock.floor}" if lock.floor else words


def _floor(found: Found, affliction: Affliction) -> Affliction:
    floor = found.number("stage") if found["stage"] else 1
    return restaged(affliction, lambda number, stage: replace(stage, floor=True) if number == floor else stage)


def _in_every_stage(change: Callable[[Found, Condition], Condition]) -> Callable[[Found, Affliction], Affliction]:
    """A rule that changes the conditions it names, wherever a stage gives them."""

    def builds(found: Found, affliction: Affliction) -> Affliction:
        names = found.conditions("names")

        def changed(_: int, stage: Stage) -> Stage:
            conditions = (change(found, each) if each.name in names else each for each in stage.conditions)
            return replace(stage, conditions=tuple(conditions))

        return restaged(affliction, changed)

    return builds


def restaged(affliction: Affliction, change: Callable[[int, Stage], Stage]) -> Affliction:
    """The affliction with a change made to each stage, or to its one effect."""
    stages = tuple(change(number, stage) for number, stage in enumerate(affliction.track, 1))
    return replace(affliction, effect=stages[0]) if affliction.effect else replace(affliction, stages=stages)


PHRASES: tuple[Phrase, ...] = (
    Effect(
        name="damage",
        place="opening",
        # A number is damage only with a type, the word "damage", or dice that end the clause.
        pattern=(
            rf"{_AMOUNT}(?: (?:points? )?of)?(?: ?(?P<open>[(\[])| )(?:persistent(?:, ?|[- ]))?"
            rf"(?P<type>{_TYPE}\b|(?!{_NOT_A_TYPE}|of )[^\W\d_]+(?= (?:damage|dmg)\b))"
            r"(?: energy|(?:, ?| )persistent)?(?(open)[)\]])(?: (?:damage|dmg)\b)?(?: \(persistent\))?(?![\w-])",
            rf"{_AMOUNT}(?: (?:points? )?of)?(?: persistent)? (?:damage|dmg)\b(?: \(persistent\))?(?![\w-])",
            rf"(?=[-+−–0-9 ]*d){_AMOUNT}(?: persistent)?$",
            rf"(?:persistent |(?=.{{,30}}d[0-9]))(?P<type>{_TYPE})(?: damage)?:? {_AMOUNT}$",
        ),
        builds=_damage,
        written=lambda stage: [f"{damage} damage" for damage in stage.damage],
        examples={
            "2d6+1 poison damage and 1d4 persistent acid": 'damage = ["2d6+1 poison", "1d4 persistent acid"]',
            "1d6 persistent,bleed damage": 'damage = ["1d6 persistent bleed"]',
        },
    ),
    Effect(
        name="cumulative condition",
        place="opening",
        pattern=rf"(?:increases? )?{_NAME}{_CALLED}(?: \+| (?:increases )?by |:? ?(?=[0-9]+ \(cumulative\))){_VALUE}"
        rf"{_FEET}(?: \(cumulative\))?(?P<failure> on failure)?"
        r"(?: \(?(?:up to|to a maximum of|maximum|max) (?:[a-z]+ )?(?P<cap>[0-9]{1,9})\)?)?"
        rf"(?: condition)?{_LASTING}",
        builds=_cumulative,
        examples={
            "increase drained by 1": 'conditions = ["drained +1"]',
            "drained 2 (cumulative) to a maximum of 6": 'conditions = ["drained +2 up to 6"]',
        },
    ),
    Effect(
        name="condition",
        place="opening",
        pattern=rf"{_NAME}(?:{_CALLED}(?:: |-(?=[0-9]+$)| ?(?P<open>\()?){_VALUE}(?(open)\)){_FEET})?"
        rf"(?: condition)?{_LASTING}",
        builds=_condition,
        written=lambda stage: [_condition_words(condition, stage) for condition in stage.conditions],
        examples={
            "sickened 2, flat-footed": 'conditions = ["sickened 2", "off-guard"]',
            "paralyzed for 2d6 minutes": 'conditions = ["paralyzed for 2d6 minutes"]',
        },
    ),
    Effect(
        name="death",
        place="opening",
        pattern=r"(?:instant )?(?:dead|death|dies|die|killed|slain)(?: instantly| immediately)?"
        r"(?=$| (?:as|from|with)\b| ?[(:–—])",
        builds=lambda _: Stage(dead=True),
        written=lambda stage: ["dead"] if stage.dead else [],
        examples={"dead, and rises as a squid": 'dead = true, note = "rises as a squid"'},
    ),
    Effect(
        name="no effect",
        place="clause",
        pattern=r"no effects?|none|nothing|[-–—]",
        builds=lambda _: Stage(),
        examples={"no effect (1 day)": 'interval = "1 day"'},
    ),
    Effect(
        name="lock",
        cues=("n't", "not", "never", "unable"),
        place="anywhere",
        pattern=(
            rf"{_FORBIDDEN} {_LESSEN}(?: or {_LESSEN})? (?:the value of )?(?:(?:its|their|your|the|any|this|being) )?"
            rf"(?:[a-z]+'s )?{_NAMES}{_BELOW}",
            rf"{_THE_NAMES} {_CANT} (?:be )?{_LESSEN}\b(?: or (?:be )?{_LESSEN})?"
            rf"(?: on (?:its|their) own| naturally)?{_BELOW}",
        ),
        builds=_locks,
        written=lambda stage: map(_lock_words, stage.locks),
        examples={
            "can't reduce its sickened value below 1": 'locks = ["sickened below 1"]',
            "the drained condition can't be removed until the disease is cured": 'locks = ["drained"]',
            "the persistent damage can't be ended while the poison lasts": 'locks = ["persistent damage"]',
        },
    ),
    Effect(
        name="healing halved",
        cues=("hal",),
        place="anywhere",
        pattern=rf"(?:(?:regains?|recovers?|heals?|gains?) (?:only )?half (?:as many|the (?:normal|usual)"
        rf"(?: number of)?) {_HP}(?: from (?:all )?healing(?: effects)?)?"
        rf"|{_ALL_HEALING} (?:received |(?:it|you|they) receives? )?(?:is )?halved|half healing){_ENDS}",
        builds=lambda _: Stage(healing="halved"),
        written=lambda stage: ["healing is halved"] if stage.healing == "halved" else [],
        examples={"regains half as many HP": 'healing = "halved"', "healing is halved": 'healing = "halved"'},
    ),
    Effect(
        name="healing blocked",
        cues=_OF_HEALING,
        place="anywhere",
        pattern=r"(?:(?:gains?|receives?|gets?) no benefits? from (?:all |any )?healing"
        rf"|{_ALL_HEALING} (?:is )?blocked|^no healing"
        rf"|{_CANT} (?:regain|recover|heal) (?:any )?{_HP}(?: from (?:all |any )?healing(?: effects)?)?"
        rf"|(?:^|(?<=victim )|(?<=target )|(?<=victims )|(?<=targets )|(?<=creature )|(?<=you )){_CANT} be healed)"
        rf"{_ENDS}",
        builds=lambda _: Stage(healing="blocked"),
        written=lambda stage: ["healing is blocked"] if stage.healing == "blocked" else [],
        examples={
            "gains no benefit from healing": 'healing = "blocked"',
            "targets cannot regain Hit Points": 'healing = "blocked"',
        },
    ),
    Effect(
        name="unhealable damage",
        cues=_OF_HEALING,
        place="anywhere",
        pattern=r"(?<!persistent )\bdamage(?: (?:from|dealt|caused|taken|it|this|and)\b[^,;]{0,70}?)?"
        rf" {_CANT} be healed{_ENDS}"
        rf"|{_HP} lost (?:to|from|due to) [^,;]{{1,50}}? {_CANT} be (?:regained|recovered|restored|healed){_ENDS}"
        r"|nor (?:can )?(?:the |any )?damage from it (?:be )?healed"
        rf"|{_CANT} heal (?:the |any )?damage (?:(?:it|you|they) takes? |taken )?(?:from|dealt by)\b",
        builds=lambda _: Stage(unhealable=True),
        written=lambda stage: ["its damage can't be healed"] if stage.unhealable else [],
        examples={"damage from this disease can't be healed": "unhealable = true"},
    ),
    Effect(
        name="borrowed interval",
        place="clause",
        pattern=r"timed as stage (?P<stage>[1-9][0-9]?)",
        builds=lambda found: Stage(same_as=found.number("stage")),
        written=lambda stage: [f"timed as stage {stage.same_as}"] if stage.same_as else [],
        examples={"timed as stage 1 (1 day)": 'same_as = 1, interval = "1 day"'},
    ),
    Rule(
        name="floor",
        cues=("stage", "healed"),
        in_stage=True,
        pattern=(
            rf"{_CANT} (?:be )?(?:reduced?|recover|improved?|go|drop|fall|lowered|decreased?)\b[^,;]{{0,40}}?"
            r"(?:below|beyond|past|lower than|from) stage (?P<stage>[0-9]{1,2})\b",
            rf"(?:disease|affliction|poison)(?= and (?:any |the |all )?damage from it {_CANT} be healed(?!.*stage))",
        ),
        builds=_floor,
        written=lambda affliction: [
            f"it can't be reduced below stage {number}"
            for number, stage in enumerate(affliction.track, 1)
            if stage.floor
        ],
        examples={"it can't be reduced below stage 1": 'stages = [{ conditions = ["drained 1"], floor = true }]'},
    ),
    Rule(
        name="single dose",
        cues=("exposure", "dose"),
        pattern=r"(?:further|additional|subsequent|repeated|multiple|extra) (?:exposures?|doses?)\b[^,;]{0,60}?"
        r"(?:ha(?:s|ve) no (?:further |additional )?effect|do(?:es)? nothing|do(?:es)?(?:n't| not) (?:require|stack))",
        builds=lambda _, affliction: replace(affliction, single_dose=True),
        written=lambda affliction: ["further exposure has no effect"] if affliction.single_dose else [],
        examples={"further exposure has no effect": "single_dose = true"},
    ),
    Rule(
        name="starts at stage 1",
        cues=("stage 1",),
        pattern=r"failed initial save (?:always )?(?:takes|puts|sends|moves) [a-z ]{1,20}?"
        r"(?:straight|directly|only) (?:to|at) stage 1\b|always (?:starts|begins) at stage 1\b"
        r"|critical(?:ly)? fail[a-z ]{0,40} (?:only|still) [a-z ]{0,20}stage 1\b",
        builds=lambda _, affliction: replace(affliction, starts_at_one=True),
        written=lambda affliction: ["it always starts at stage 1"] if affliction.starts_at_one else [],
        examples={"it always starts at stage 1": "starts_at_one = true"},
    ),
    Rule(
        name="cumulative in every stage",
        cues=("cumulative",),
        pattern=rf"{_THE_NAMES} (?:is|are) cumulative(?P<failure> (?:with|on|for) each fail(?:ed save|ure))?"
        r"(?:,? \(?(?:up )?to (?:a maximum of )?(?:[a-z]+ )?(?P<cap>[1-9][0-9]{0,5})\)?)?",
        builds=_in_every_stage(_made_cumulative),
        examples={
            "drained is cumulative, to a maximum of 4": 'stages = [{ conditions = ["drained +1 up to 4"] }]',
            "drained is cumulative with each failed save": 'stages = [{ conditions = ["drained +1 on failure"] }]',
        },
    ),
    Rule(
        name="duration in every stage",
        cues=("last",),
        pattern=rf"{_THE_NAMES} lasts? (?:for )?(?P<time>{TIME})$",
        builds=_in_every_stage(_made_lasting),
        examples={"the drained condition lasts for 24 hours": 'stages = [{ conditions = ["drained 1 for 24 hours"] }]'},
    ),
    Change(
        name="effect left out",
        pattern=r"(?:(?:the )?(?:target|victim|creature|it|you|they) )?(?:(?:is|are|takes?|deals?) )?"
        rf"(?:without|no longer|no|not|minus) {_OLD}",
        builds=changes.removed,
        examples={
            "but without the damage": 'conditions = ["clumsy 1"]',
            "but no longer clumsy": 'damage = ["2d6 poison"]',
        },
    ),
    Change(
        name="increase",
        pattern=(
            rf"(?=.*\b{_UP} )(?:{_UP} )?{_OLD}(?: (?:is )?{_UP})? by {_NEW_AMOUNT}",
            rf"(?:(?:it )?takes )?an (?:additional|extra) (?P<amount>{DICE}) (?P<old>(?:[a-z]+ )?damage)",
        ),
        builds=changes.increased,
        examples={"and the damage increases by 1d4": 'damage = ["2d6+1d4 poison"], conditions = ["clumsy 1"]'},
    ),
    Change(
        name="new amount",
        pattern=rf"(?:{_EITHER_WAY} )?{_OLD} (?:(?:(?:is )?{_EITHER_WAY} )?to|is(?: now)?|becomes) {_NEW_AMOUNT}",
        builds=changes.resized,
        examples={
            "except the damage increases to 3d6": 'damage = ["3d6 poison"], conditions = ["clumsy 1"]',
            "and the clumsy value increases to 2": 'damage = ["2d6 poison"], conditions = ["clumsy 2"]',
        },
    ),
    Change(
        name="replacement",
        pattern=(
            rf"{_NEW} (?:instead of|rather than|in place of|replaces) {_OLD}",
            rf"replac(?:e|ing) {_OLD} with {_NEW}",
            rf"{_OLD} (?:is replaced (?:by|with)|becomes) {_NEW}",
            rf"(?P<new>(?P<old>{CONDITION})?.*) instead",
        ),
        builds=changes.replaced,
        examples={
            "but blinded instead of clumsy": 'damage = ["2d6 poison"], conditions = ["blinded"]',
            "but 3d6 fire damage instead": 'damage = ["3d6 fire"], conditions = ["clumsy 1"]',
        },
    ),
)


@lru_cache(maxsize=16)
def grammar_for(conditions: frozenset[str]) -> Grammar:
    """The table, for a campaign with these conditions of its own."""
    return Grammar(PHRASES, known_conditions(conditions))
