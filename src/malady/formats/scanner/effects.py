"""Decides what one stage does. Only what its words plainly give is applied; the rest is kept as its note."""

import re

from malady.formats.scanner.clauses import QUALIFIER, Clause, clauses, unknown_condition
from malady.formats.scanner.restrictions import Restrictions
from malady.formats.scanner.text import is_hidden, trimmed
from malady.formats.scanner.words import Conditions
from malady.model.duration import Duration
from malady.model.effects import UNTYPED, Condition, Damage
from malady.model.names import quoted

_NOTHING = re.compile(r"no effects?|none|nothing|[-–—]")
_TIMED_AS = re.compile(r"timed as stage ([1-9][0-9]?)")
_BAD_DAMAGE = re.compile(r"[0-9]*d[0-9]+ ?\S*(?: damage)?$|.{0,200}\)d[0-9]")
_CONDITIONAL = re.compile(r"\b(?:if|when|whenever|first time|each time)\b")
# "In bright light, dazzled": where or when the clause after it holds.
_SETTING = re.compile(
    r"(?:in(?! addition| turn| all| agony| pain| shock| a (?:coma|daze|trance))"
    r"|at|during|under|underwater|near|within|outside|should|[as][so] long as)\b"
)
_ANOTHERS_DAMAGE = re.compile(r"[0-9]d[0-9]+ (?:[a-z]+ ){0,2}damage$")
_DENIES = re.compile(r"(?:immune to|immunity to|can't (?:be|become)|cannot (?:be|become)) (?:the |being )?\S+$")
# In a clause that is not understood, these words put the rest of the sentence in doubt.
_GOVERNS = re.compile(
    r"\b(?:unless|while|every|must|either|following|random|randomly|immune|immunity|no longer|chance|after|upon"
    r"|on an? (?:critical|fail\w*|success\w*)|otherwise|instead|creatures|anyone|allies|loses? the|ends the|removes?"
    r"|at the (?:start|end|beginning)|treated as|ignores?)\b"
    rf"|^(?:not|or|but not|without|each|once)\b|:|{_CONDITIONAL.pattern}"
)


class Effects:
    """What a stage's words give, read clause by clause."""

    def __init__(self, words: str, known: Conditions) -> None:
        self.damage: list[Damage] = []
        self.conditions: dict[tuple[str, Duration | None], Condition] = {}
        self.dead = False
        self.timed_as: int | None = None
        self.restrictions = Restrictions()
        self.warnings: list[str] = []
        self._known = known
        self._in_doubt = False
        """An earlier clause of this sentence may govern the next."""
        self._conditional = False
        """An "if" or "when" has been met, and the sentences after it may be its consequences."""
        self._in_a_list = False
        self._after_note = False
        self._before = ""
        self.notes = [note for start, end in self._unread(words) if (note := _note(words[start:end]))]

    def _unread(self, words: str) -> list[tuple[int, int]]:
        """Act on each clause, and return the spans of the words that were not acted on."""
        spans: list[tuple[int, int]] = []
        for clause in clauses(words, self._known):
            left = self._take(clause, words[clause.start : clause.end])
            whole = left == len(clause.text)
            if whole and self._after_note:
                spans[-1] = (spans[-1][0], clause.end)
            elif left:
                spans.append((clause.end - left, clause.end))
            self._after_note, self._before = whole, clause.text
        return spans

    def _take(self, clause: Clause, said: str) -> int:
        """Act on one clause, and return how many of its last characters were not acted on."""
        text = clause.text
        if re.search(r"[.;\n]|plus", clause.joint):
            self._in_doubt = self._conditional
        if text.startswith("note: ") and is_hidden(text[len("note: ") :]):
            return len(text) - len("note: ")
        if self._after_note and _hangs_on(self._before, clause):
            self._in_doubt = True
        if self._in_doubt:
            # In "immune to dazzled, blinded and deafened" there is no doubt that the list goes on.
            self._in_a_list &= clause.opens_with(Condition) and not re.search("[0-9]", text)
            if clause.applies and not (self._conditional or self._in_a_list or clause.has_subject):
                self.warnings.append(f"{quoted(said)} may depend on the words before it, so it was not applied.")
            return len(text)
        if clause.applies:
            self._apply(clause, said)
            if "permanent" in text:
                return len(text)
            return 0 if not clause.rest or self._restricts(clause.rest.strip(" ()")) else len(clause.rest)
        if clause.effects:
            if self._restricts(text):  # "sickened can't be reduced"
                return 0
            if clause.rest and not QUALIFIER.search(text):
                self.warnings.append(f"Cannot tell what {quoted(said)} gives, so it is only a note.")
            return len(text)
        return 0 if self._take_other(clause, said) else len(text)

    def _take_other(self, clause: Clause, said: str) -> bool:
        """Act on a clause that opens with no known effect. False if it is only a note."""
        text = clause.text
        if timed := _TIMED_AS.fullmatch(text):
            self.timed_as = int(timed[1])
        elif not self._after_note and (condition := unknown_condition(clause, capitalised=said.istitle())):
            clause.effects = [condition]
            self._apply(clause, said)
        elif not (_NOTHING.fullmatch(text) or self._restricts(text)):
            outside_brackets = re.sub(r"\([^()]*\)", "", text)
            # A list of conditions may begin inside the clause: "can't become sickened, drained or…".
            opens_a_list = self._known.mention.fullmatch(text.rstrip("0123456789 ").rpartition(" ")[2])
            self._in_doubt = bool(opens_a_list or _GOVERNS.search(outside_brackets))
            self._in_a_list = bool(opens_a_list and _DENIES.search(text))
            self._conditional |= bool(_CONDITIONAL.search(outside_brackets))
            if _BAD_DAMAGE.match(text):
                self.warnings.append(f"Cannot read {quoted(said)} as damage, so it is only a note.")
            return False
        return True

    def _restricts(self, words: str) -> bool:
        return self.restrictions.take(words, self._known, in_stage=True)

    def _apply(self, clause: Clause, said: str) -> None:
        for effect in clause.effects:
            if isinstance(effect, Damage):
                self.damage.append(effect)
                if effect.type == UNTYPED and not re.search("damage|dmg|untyped", clause.text):
                    self.warnings.append(f"{quoted(said)} names no type, and was read as untyped damage.")
            elif not isinstance(effect, Condition):
                self.dead = True
            elif self.conditions.setdefault((effect.name, effect.duration), effect) != effect:
                self.warnings.append(f"{quoted(effect.name)} is given twice, so {quoted(said)} was left out.")


def _hangs_on(note: str, clause: Clause) -> bool:
    """Whether a clause only finishes the note before it: "attackers take 1d6 acid damage and 1d6 fire damage"."""
    if clause.joint.strip() == ",":
        return bool(_SETTING.match(note))
    shared = clause.joint == " and " and clause.opens_with(Damage) and not clause.has_subject
    return shared and bool(_ANOTHERS_DAMAGE.search(note))


def _note(words: str) -> str:
    words = trimmed(words)
    return words[1:-1].strip() if re.fullmatch(r"\([^()]*\)", words) else words
