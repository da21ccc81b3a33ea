"""Sorts the text around the stages into rules, flavour, traits, credit and a spell's outcomes."""

import re

from msgspec import Struct, field

from malady.formats.scanner.header import FIELD_START
from malady.formats.scanner.headings import trait_line
from malady.formats.scanner.text import sentences, trimmed
from malady.formats.scanner.words import CREATURE_LINE, METADATA, Conditions, lowered

_LABELLED = re.compile(
    r"(?:(?P<outcome>(?:Critical )?(?:Success|Failure)):?|(?P<source>Source):?"
    r"|(?i:(?P<label>description|flavou?r|from|source|special|notes?|rider|(?:critical )?(?:success|failure))) ?:)"
    r" (?P<words>.+)"
)
_METADATA = re.compile(rf"(?=[A-Z])(?i:{METADATA})(?! (?:is|are|can|must|takes?|who|that)\b)")
_RULES = re.compile(
    r"[0-9]|\b(?:can't|cannot|must|saves?|saving|checks?|damage|conditions?|immune|stages?|bonus|penalty|hit points|hp"
    r"|heal(?:ed|ing)?|cured?|rounds?|(?:re)?actions|exposures?|traits?|counteract\w*|only|until|unless|whenever"
    r"|if|cumulative|instead|attacks?|spells?|dc|rolls?|removed?|antidote|rises?)\b"
)
_BELONGS = re.compile(
    r"(?i)(?:# )?(?:special|notes?|cure|treatment|heightened|tempt(?:ing|ed) curse|source|description)\b"
)
_NO_CONTENT = re.compile(r"(?i)(?:# )?(?:stages?|effects?|summary|description|stat ?block|saving throw)?[\W_]*")


class Prose(Struct):
    riders: list[str] = field(default_factory=list)
    flavour: list[str] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)
    outcomes: dict[str, str] = field(default_factory=dict)
    source: str | None = None
    owner: str | None = None

    def take(self, text: str, known: Conditions, *, all_rules: bool = False) -> None:
        """File each line. With `all_rules`, a sentence need not sound like a rule to be kept as one."""
        section = ""
        for line in map(_bare, text.split("\n")):
            # A number by itself is the page's.
            if not line or line.isdigit() or (_NO_CONTENT.fullmatch(line) and line.isascii()):
                continue
            if line.startswith("# "):
                section = f"{line[2:]}: "
            elif labelled := _LABELLED.match(line):
                self._labelled(
                    (labelled["outcome"] or labelled["source"] or labelled["label"]).lower(), labelled["words"]
                )
            elif traits := trait_line(line):
                self.traits += traits
            elif section or line.startswith(("Heightened", "Tempt")):
                self.riders.append(section + line)
                section = ""
            elif not _METADATA.match(line):
                for sentence in sentences(line):
                    (self.riders if all_rules or _is_rule(sentence, known) else self.flavour).append(sentence)

    def _labelled(self, label: str, words: str) -> None:
        if label.endswith(("success", "failure")):
            self.outcomes[label.replace(" ", "_")] = words
        elif label == "source":
            self.source = words
        elif label == "from":
            self.owner = words
        else:
            (self.flavour if label.startswith(("desc", "flav")) else self.riders).append(words)


def own_tail(tail: str, known: Conditions, *, closed: bool) -> str:
    """As much of the text after the last stage as is still about this affliction.

    A `closed` block is one paragraph of a longer entry, so only a line that is labelled as its own can follow it.
    """
    first, *lines = tail.split("\n")
    kept, adjacent = [first], True
    for line in lines:
        if not line:
            adjacent = False
            continue
        labelled = _BELONGS.match(line) or _NO_CONTENT.fullmatch(line) or kept[-1].startswith("# ")
        if not labelled and (
            (closed and not FIELD_START.match(line))
            or line.startswith("# ")
            or re.match(rf"{CREATURE_LINE}|Activate\b", line)
        ):
            break
        rule = _is_rule(line, known) if adjacent else line.endswith(".") and _is_rule(re.sub("[0-9]", "", line), known)
        tagged = FIELD_START.match(line) or _METADATA.match(line) or _LABELLED.match(line) or trait_line(line)
        if not (labelled or rule or (adjacent and (tagged or len(line.split()) > 2))):
            break
        kept.append(line)
    return "\n".join(kept)


def _is_rule(sentence: str, known: Conditions) -> bool:
    low = lowered(sentence)
    return bool(_RULES.search(low)) or any(known.names[word] == word for word in known.mention.findall(low))


def _bare(line: str) -> str:
    """A line without the brackets and punctuation left behind when its fields were taken out."""
    line = trimmed(trimmed(line).lstrip(")]"))
    return trimmed(line.removesuffix("("))
