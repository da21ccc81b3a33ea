"""The fields between a block's name and its stages: save, DC, level, onset, maximum duration and interval."""

import re

from msgspec import Struct, field

from malady.formats.scanner.text import trimmed
from malady.formats.scanner.words import NO_TIME, SAVE_NAMES, TIME, TRAITS, any_of
from malady.model.affliction import Save
from malady.model.duration import Duration
from malady.model.names import quoted

_SAVE = rf"(?:{any_of(SAVE_NAMES)})(?![a-z])\.?(?: (?:saving throw|save)\b)?"
_NUMBER = r"[0-9]{1,9}(?!\w| ?\+)"
_DC = rf"dc ?[:=]? ?{_NUMBER}"
_SAVE_AND_DC = rf"{_SAVE}[,:]?\s?(?:\({_DC}\)|{_DC}|{_NUMBER})|{_DC},?\s?(?:basic )?(?:\({_SAVE}\)|{_SAVE})"
_LABEL = r"(?:saving throws?|defense|save)\b ?:?\s?(?:basic )?"
_TIMES = (
    r"onset(?: time)?|incubation(?: period| time)?|max(?:imum|\.)?(?: dur(?:ation|\.)?)?|duration|lasts|interval"
    r"|saves? every|each stage(?: lasts| is)?|(?:ends|wears off) after"
    r"|up to(?= [0-9]+ [a-z]+(?:[.;\n]|$))"
)
# The first two letters of every field, which rule out most words before the choices are tried one by one.
_MAY_OPEN = r"\b(?=d[ceu]|e[an]|fo|in|l[aev]|ma|on|re|s[ap]|up|w[ei])"

SAVE_FIELD = re.compile(
    r"(?=[DFRSWdfrsw])(?:"
    rf"(?:Saving Throws?|SAVING THROWS?):?\s(?i:{_SAVE_AND_DC}|{_SAVE}|{_DC}|dc\b[^\n]{{0,200}}?\b{_SAVE}|dc\b)"
    rf"|(?:^|(?<=[.;,)] ))(?i:(?:{_LABEL})?(?=[^\n]{{0,24}}dc)(?:{_SAVE_AND_DC}|{_DC})|{_LABEL}{_SAVE}|{_SAVE})"
    r"(?=[.;,\n]|$| (?i:effect|onset|max)))",
    re.MULTILINE,
)
_FIELD = re.compile(
    rf"{_MAY_OPEN}(?:(?P<save>(?P<label>{_LABEL})?(?:{_SAVE_AND_DC}|{_SAVE}|{_DC}|(?(label){_NUMBER},? {_SAVE}|(?!))))"
    rf"|(?P<timer>{_TIMES})(?![a-z]) ?[:=]?\s?(?:of |[-–—] (?=\w))?(?:(?P<time>{TIME})|(?P<never>{NO_TIME}|unlimited))?"
    r"|(?:level|lvl|lv)\.? ?:? ?(?P<level>[-–−]?[0-9]{1,9})\b"
    r"|spell rank:? (?P<rank>-?[0-9]{1,9}|unknown)\b"
    r"|(?P<unread>saving throws?\b:?|dc\b))",
    re.IGNORECASE,
)
FIELD_START = re.compile(
    rf"{_MAY_OPEN}(?:(?-i:Saving Throws?)\b|(?:{_LABEL})?(?:{_SAVE_AND_DC}|{_DC})|{_LABEL}{_SAVE}"
    rf"|(?:{_TIMES}):? (?:{TIME}|{NO_TIME})|(?:level|lvl|spell rank):? ?(?:[-–−]?[0-9]+|unknown))",
    re.IGNORECASE,
)
_MAX_AFTER = re.compile(rf"(?im)(?:^|(?<=[,;.] ))({TIME}) max(?:imum)?\.?(?=[,;]|$| Stage)")
_CLOSING_MAX = re.compile(r" max(?!imum dur)")
_EVERY = re.compile(r"(?i)\b(saves?) (?:every|each|once (?:a|per)) (?=(?:round|minute|hour|day|week)(?:[,;.)\n]|$))")
_SPECIAL = re.compile(r"(?m)Special: (?<=^Special: ).*$(?=\n)")
_OPENS = re.compile(r"(?:^|[\n;.,:()|/–—]| -) ?$")
_MID_SENTENCE = re.compile(r"(?:[a-z]+,? ){3}\($")
_CLOSES = re.compile(r" ?(?:$|[\n;.,:()|/–—-])")
_REST = re.compile(r"(?:[^\n;.()]|\([^()\n]{0,200}\)){0,300}")
_LEFT_TO_THE_GM = re.compile(
    r"(?i)\b(?:by|varies|standard|equals?|your|see|class|spell|caster|level|result|set|special)\b"
)
_IN_PROSE = re.compile(
    rf"(?i)\b(?=[^\n]{{0,24}}dc)(?:{_SAVE_AND_DC})|\b{_SAVE}(?<=save|hrow)|\b{_DC}(?![^\n.]{{0,30}}check)"
)
_NAMES = {"ons": "onset", "int": "interval", "sav": "interval", "eac": "interval", "inc": "onset"}


class Header(Struct):
    save: Save | None = None
    dc: int | None = None
    level: int | None = None
    spell: bool = False
    times: dict[str, Duration | None] = field(default_factory=dict)
    """Any of "onset", "maximum duration" and "interval"."""
    pathfinder: bool = False
    asides: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def take(self, text: str) -> str:
        """Read the fields in the text, and return the prose that is left."""
        if not (low := text.lower()).strip():
            return text
        text = _MAX_AFTER.sub(r"max \1", text) if _CLOSING_MAX.search(low) else text
        text = _EVERY.sub(r"\1 every 1 ", text) if "save" in low else text
        matches = list(_FIELD.finditer(_SPECIAL.sub(lambda line: "_" * len(line[0]), text)))
        has_save_line = any(match["label"] and "dc" in match[0].lower() for match in matches)
        prose, position = [], 0
        for match, following in zip(matches, [*matches[1:], None], strict=False):
            start, end = match.span()
            if start < position:
                continue
            limit = following.start() if following else len(text)
            before = text[max(start - 60, position) : start]
            mid_sentence = before.endswith("(") and _MID_SENTENCE.search(before)
            opens = bool(_OPENS.search(before, max(len(before) - 3, 0))) and not mid_sentence
            if has_save_line and match["save"] and not match["label"] and before.strip(" ,;:\n"):
                continue  # Some other save, in a sentence.
            closes = bool(_CLOSES.match(text, end)) or match[0].endswith(".") or (bool(following) and limit <= end + 1)
            labelled = match[0].startswith(("Saving Throw", "SAVING THROW", "Onset", "Maximum Duration"))
            if match["unread"] or (match["timer"] and not (match["time"] or match["never"])):
                rest = _REST.match(text, end)
                if not rest or not (labelled or (opens and _is_label(match))):
                    continue
                end = rest.end()
                self._unread(match, text[start:end])
            elif labelled or (opens and (closes or match["label"] or match["timer"] or _is_level(match, text))):
                self._read(match)
                either_save = text[end:limit] == " or "
                if (rest := _REST.match(text, end, len(text) if either_save else limit)) and _is_aside(match, rest[0]):
                    end = rest.end()
                    self._aside(match, trimmed(text[start:end]))
            else:
                continue
            prose.append(text[position:start])
            position = end
        return "\n".join([*prose, text[position:]])

    def borrow_save(self, prose: str) -> None:
        """With no save field, a save named in a sentence is the best there is."""
        if match := _IN_PROSE.search(prose):
            self._save(match[0])
            self.warnings.append(f"It has no save line, so the save was taken from {quoted(match[0])}.")

    def _read(self, match: re.Match[str]) -> None:
        if match["save"]:
            self.pathfinder |= match[0].lower().startswith("saving throw")
            self._save(match[0])
        elif match["level"]:
            self.level = int(re.sub("[–−]", "-", match["level"]))
        elif match["rank"]:
            self.spell, self.level = True, int(match["rank"]) if match["rank"][-1].isdigit() else None
        else:
            name, time = _timer(match), Duration.parse(match["time"]) if match["time"] else None
            if self.times.setdefault(name, time) != time:
                self.warnings.append(f"It gives more than one {name}, so {quoted(match[0])} was left out.")

    def _save(self, words: str) -> None:
        save = next((SAVE_NAMES[word] for word in re.findall("[a-z]+", words.lower()) if word in SAVE_NAMES), None)
        dc = next(map(int, re.findall("[0-9]+", words)), None)
        if (save and self.save not in (None, save)) or (dc is not None and self.dc not in (None, dc)):
            self.warnings.append(f"It gives more than one save, so the last, {quoted(words)}, was used.")
        self.save, self.dc = save or self.save, self.dc if dc is None else dc

    def _aside(self, match: re.Match[str], words: str) -> None:
        self.asides.append(words)
        if "(" not in words and not _LEFT_TO_THE_GM.search(words):
            self.warnings.append(f"Only {quoted(match[0])} was read from {quoted(words)}.")

    def _unread(self, match: re.Match[str], words: str) -> None:
        self.asides.append(words := trimmed(words))
        if match["timer"]:
            self.warnings.append(f"Cannot read {quoted(words)} as a time, so it has no {_timer(match)}.")
            return
        self.pathfinder |= match[0].startswith("Saving Throw")
        if named := re.search(rf"(?i)\b{_SAVE}", words):
            self._save(named[0])
        if not _LEFT_TO_THE_GM.search(words):
            self.warnings.append(f"Cannot read a DC in {quoted(words)}. Give one when someone is exposed.")


def _timer(match: re.Match[str]) -> str:
    return _NAMES.get(match["timer"][:3].lower(), "maximum duration")


def _is_label(match: re.Match[str]) -> bool:
    """Whether a field's name with no readable value is a label at all: "maximum" and "lasts" are common words."""
    return ":" in match[0] or match[0].lower().startswith(("onset", "dc", "interval")) or "dur" in match[0].lower()


def _is_level(match: re.Match[str], text: str) -> bool:
    """A level may run straight into a sentence or a trait: "Level 5 The target…", "Level 3 poison"."""
    word = re.match(r" (\w+)", text[match.end() : match.end() + 20])
    return bool(match["level"] and word and (word[1][0].isupper() or word[1] in TRAITS))


def _is_aside(match: re.Match[str], rest: str) -> bool:
    """Whether words straight after a field qualify it: "6 rounds (but see stage 2)", "Fortitude or Will"."""
    return not (match["level"] or match[0].endswith(".")) and bool(re.match(r" (?:\(.*\)|[a-z]{2})", rest))
