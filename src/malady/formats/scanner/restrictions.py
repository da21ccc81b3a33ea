"""The rules phrases that the engine acts on, whether they stand in a stage or beside the stages."""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct, field

from malady.formats.scanner.words import TIME, Conditions, lowered, word_set
from malady.model import limits
from malady.model.affliction import Healing
from malady.model.duration import Duration
from malady.model.effects import PERSISTENT_DAMAGE, Lock

_CANT = r"(?:can't|cannot|can not|can never|may not|doesn't|does not|don't|do not|won't|(?:is |are )?unable to)"
_FORBIDDEN = r"(?:can't|cannot|can not|can never|may not|(?:is |are )?unable to|(?<=rest )(?:doesn't|does not))"
_HP = r"(?:hit points|hp)"
_ENDS = r"(?=$|[,;]| (?:until|while|as long|for the|and|nor)\b)"
# "Magical healing" and the like are only some healing.
_ALL_HEALING = r"(?:^|(?<=and )|(?<=but )|(?<=, )|(?<=its )|(?<=your )|(?<='s )|\b(?:all|any) )healing"
_HALVED = re.compile(
    rf"(?:regains?|recovers?|heals?|gains?) (?:only )?half (?:as many|the (?:normal|usual)(?: number of)?) {_HP}"
    rf"(?: from (?:all )?healing(?: effects)?)?{_ENDS}"
    rf"|{_ALL_HEALING} (?:received |(?:it|you|they) receives? )?(?:is )?halved{_ENDS}"
    rf"|half healing{_ENDS}"
)
_BLOCKED = re.compile(
    r"(?:(?:gains?|receives?|gets?) no benefits? from (?:all |any )?healing"
    rf"|{_ALL_HEALING} (?:is )?blocked|^no healing"
    rf"|{_CANT} (?:regain|recover|heal) (?:any )?{_HP}(?: from (?:all |any )?healing(?: effects)?)?"
    rf"|(?:^|(?<=victim )|(?<=target )|(?<=creature )|(?<=you )){_CANT} be healed){_ENDS}"
)
_UNHEALABLE = re.compile(
    rf"(?<!persistent )\bdamage(?: (?:from|dealt|caused|taken|it|this|and)\b[^,;]{{0,70}}?)? {_CANT} be healed{_ENDS}"
    rf"|{_HP} lost (?:to|from|due to) [^,;]{{1,50}}? {_CANT} be (?:regained|recovered|restored|healed){_ENDS}"
    r"|nor (?:can )?(?:the |any )?damage from it (?:be )?healed"
    rf"|{_CANT} heal (?:the |any )?damage (?:(?:it|you|they) takes? |taken )?(?:from|dealt by)\b"
)
_FLOOR = re.compile(
    rf"{_CANT} (?:be )?(?:reduced?|recover|improved?|go|drop|fall|lowered|decreased?)\b[^,;]{{0,40}}?"
    r"(?:below|beyond|past|lower than|from) stage ([0-9]{1,2})\b"
)
_INCURABLE = re.compile(rf"(?:disease|affliction|poison) and (?:any |the |all )?damage from it {_CANT} be healed")
_SINGLE_DOSE = re.compile(
    r"(?:further|additional|subsequent|repeated|multiple|extra) (?:exposures?|doses?)\b[^,;]{0,60}?"
    r"(?:ha(?:s|ve) no (?:further |additional )?effect|do(?:es)? nothing|do(?:es)?(?:n't| not) (?:require|stack))"
)
_STARTS_AT_ONE = re.compile(
    r"failed initial save (?:always )?(?:takes|puts|sends|moves) [a-z ]{1,20}?"
    r"(?:straight|directly|only) (?:to|at) stage 1\b"
    r"|always (?:starts|begins) at stage 1\b|critical(?:ly)? fail[a-z ]{0,40} (?:only|still) [a-z ]{0,20}stage 1\b"
)
_CLAUSES = re.compile(r"[;.] |;|, (?=(?:and|but|even) (?:if|when))")
_WORTH_A_LOOK = re.compile(r"n't|not |never|unable|hal[fv]|heal|cumulative|last|exposure|dose|stage 1")
_OF_HEALING = re.compile("heal|hit points|hp")
_WHILE_IT_LASTS = re.compile(
    r"(?:until|while|as long as) (?:[a-z' ]{0,40}? )?(?:cured|ends|lasts|persists|affected|afflicted|poisoned|infected"
    r"|diseased|cursed|at this stage|in this stage|has the (?:disease|curse|poison))(?: (?:by|with) [a-z' ]{1,40})?"
    r"|^if you have [a-z' ]{1,30}, (?=you )"
)
_CONDITIONAL = re.compile(
    r"\b(?:if|when|whenever|unless|while|as long as|once|after|during|other creatures"
    r"|(?:victim|creature|target)s? (?:in|within|near|outside|wearing)"
    r"|(?<!starts )(?<!begins )(?:at|in) stage)\b"
)
_AT_STAGE = re.compile(
    r"(?:while |when )?(?:at|in|during|(?P<from>from)) stage (?P<number>[1-9][0-9]?)"
    r"(?P<up> (?:or|and) (?:higher|above|later|worse|beyond)| on(?:wards?)?|\+)?,? "
)
_FILLER = word_set("the this a its it you your their victim target creature affliction poison disease curse and")


class Restrictions(Struct):
    locks: list[Lock] = field(default_factory=list)
    healing: Healing | None = None
    unhealable: bool = False
    floors: list[int] = field(default_factory=list)
    single_dose: bool = False
    starts_at_one: bool = False
    cumulative: dict[str, tuple[Literal["entry", "failure"], int | None]] = field(default_factory=dict)
    durations: dict[str, Duration] = field(default_factory=dict)
    scoped: list[tuple[range, "Restrictions"]] = field(default_factory=list)
    """What holds only at some stages, by their numbers."""

    def take(self, words: str, conditions: Conditions, *, in_stage: bool = False) -> bool:
        """Act on any phrases in the words. True if that leaves nothing for the GM to do."""
        if not in_stage and (scope := _AT_STAGE.match(lowered(words))):
            first, inner = int(scope["number"]), Restrictions()
            inner.take(words[scope.end() :], conditions, in_stage=True)
            self.scoped.append((range(first, (limits.STAGES if scope["up"] or scope["from"] else first) + 1), inner))
            self.floors += [floor for floor in inner.floors if floor == first]
            return False
        left = []
        for clause in _CLAUSES.split(lowered(words).rstrip(".")):
            plain = _WHILE_IT_LASTS.sub("", clause.strip())
            if len(plain) < 1000 and _WORTH_A_LOOK.search(plain) and not _CONDITIONAL.search(plain.split(" until ")[0]):
                matches = self._in_any_place(plain.strip(), conditions)
                if not in_stage:
                    matches += self._beside_the_stages(plain.strip(), conditions)
                for match in matches:
                    plain = plain.replace(match[0], "")
                if not matches:
                    left.append(";")
            else:
                left.append(";")
            left += re.findall(r"[^\s,]+", plain)
        return _FILLER.issuperset(left)

    def _in_any_place(self, words: str, conditions: Conditions) -> list[re.Match[str]]:
        matches = []
        for pattern in _patterns(conditions)[:2]:
            for match in pattern.finditer(words):
                floor = int(match["floor"]) if match["floor"] else None
                self.locks += [Lock(name, floor or None) for name in _names(match["names"], conditions)]
                # Words between the subject and its verb may say more than where the condition came from.
                if not re.search(r"\b(?:is|are|and|but)\b", match.groupdict().get("between") or ""):
                    matches.append(match)
        heals = _OF_HEALING.search(words)
        if heals and (found := _UNHEALABLE.search(words)):
            self.unhealable = True
            matches.append(found)
        if heals and (found := _HALVED.search(words) or _BLOCKED.search(words)):
            self.healing = "halved" if found.re is _HALVED else "blocked"
            matches.append(found)
        if found := _FLOOR.search(words):
            self.floors.append(int(found[1]))
            matches.append(found)
        elif _INCURABLE.search(words):
            self.floors.append(1)
        return matches

    def _beside_the_stages(self, words: str, conditions: Conditions) -> list[re.Match[str]]:
        cumulative, lasting = (pattern.search(words) for pattern in _patterns(conditions)[2:])
        single_dose, starts_at_one = _SINGLE_DOSE.search(words), _STARTS_AT_ONE.search(words)
        self.single_dose |= bool(single_dose)
        self.starts_at_one |= bool(starts_at_one)
        if cumulative:
            cap = int(cumulative["cap"]) if cumulative["cap"] else None
            for name in _names(cumulative["names"], conditions):
                self.cumulative[name] = ("failure" if cumulative["failure"] else "entry", cap)
        if lasting:
            self.durations |= dict.fromkeys(_names(lasting["names"], conditions), Duration.parse(lasting["time"]))
        return [match for match in (cumulative, lasting, single_dose, starts_at_one) if match]


def _names(words: str, conditions: Conditions) -> list[str]:
    names = [conditions.names[name] for name in conditions.mention.findall(words)]
    return [*names, PERSISTENT_DAMAGE] if "persistent" in words else names


@lru_cache(maxsize=16)
def _patterns(conditions: Conditions) -> tuple[re.Pattern[str], ...]:
    """A lock in the active voice and in the passive, a cumulative condition, and one with a duration."""
    one = rf"(?:{conditions.pattern}|persistent (?:[a-z]+ )?damage)"
    names = rf"(?P<names>{one}(?:(?:,? and|,? or|,) (?:the )?{one}){{0,8}})(?: (?:condition|value)s?(?: values?)?)?"
    subject = rf"(?:^|(?<=the )|(?<=any )|(?<=its )|(?<=your )|(?<=their )|(?<='s )|(?<=, )){names}"
    origin = (
        r"(?P<between> (?:from|caused|gained|inflicted|imposed|imparted|granted|given|it|this|is|are)\b[^,;]{0,90}?)?"
    )
    floor = r"(?: below (?:[a-z]+ )?(?P<floor>[0-9]{1,6}))?"
    lessen = (
        r"(?:(?:reduce|remove|decrease|improve|cure)d?|(?:end|lower|heal|staunch)(?:ed)?|stop(?:ped)?|go away"
        r"|recover(?:ed)?(?: from)?)"
    )
    return tuple(
        re.compile(pattern)
        for pattern in (
            rf"{_FORBIDDEN} {lessen}(?: or {lessen})? (?:the value of )?(?:(?:its|their|your|the|any|this|being) )?"
            rf"(?:[a-z]+'s )?{names}{floor}",
            rf"{subject}{origin} {_CANT} (?:be )?{lessen}\b(?: or (?:be )?{lessen})?"
            rf"(?: on (?:its|their) own| naturally)?{floor}",
            rf"{subject}{origin} (?:is|are) cumulative(?P<failure> (?:with|on|for) each fail(?:ed save|ure))?"
            r"(?:,? \(?(?:up )?to (?:a maximum of )?(?:[a-z]+ )?(?P<cap>[1-9][0-9]{0,5})\)?)?",
            rf"{subject}{origin} lasts? (?:for )?(?P<time>{TIME})$",
        )
    )
