"""Finds where a block begins and what it is called, in the text that leads up to it."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from malady.formats.scanner.header import FIELD_START
from malady.formats.scanner.ledger import trimmed
from malady.formats.scanner.passage import Kind, Title
from malady.formats.scanner.quoting import HIDDEN
from malady.formats.scanner.words import (
    ACTIONS,
    AFFLICTION_TRAITS,
    CREATURE_LINE,
    LABEL,
    METADATA,
    SMALL_WORDS,
    TIME,
    TRAITS,
    word_set,
)
from malady.model.names import quoted, term

_KINDS: dict[str, Kind] = {
    "item": "item",
    "spell": "spell",
    "focus": "spell",
    "cantrip": "spell",
    "ritual": "spell",
    "feat": "ability",
    "creature": "creature",
    "hazard": "creature",
    "disease": "affliction",
    "curse": "affliction",
    "poison": "affliction",
    "affliction": "affliction",
}
_KIND = (
    "|".join(spelling for kind in _KINDS for spelling in (kind.title(), kind.upper())) + "|item|spell|creature|hazard"
)
_TITLE = re.compile(
    # Copying from a page may lose the space before the kind: "Thatch PoxDisease 4".
    rf"^(?:# )?(?P<name>[^\n;.]{{1,80}}?)(?:,?\s{{1,2}}(?:[-–—|] )?|(?<=[a-z)])(?=[A-Z]))"
    rf"(?:{ACTIONS}(?: to {ACTIONS})?\s?)?[(\[]?(?P<kind>{_KIND}) ?"
    r"(?:(?P<level>[-–−]?[0-9]{1,2})\+?|(?i:level varies))[)\]]?$|^# (?P<heading>.+)",
    re.MULTILINE,
)
# A heading made only of these words divides an entry, and names nothing.
_SECTION_WORDS = word_set(
    "stage stages effect effects description summary symptoms stat stats block statblock statistics mechanics "
    "mechanical rules details saving throw throws progression overview game gameplay in play at the table how it works "
    "and & of information info data crunch profile affliction usage use using background lore flavor flavour "
    "text action actions application applications track course onset duration properties traits pf2e pathfinder 2e"
)
_SECTIONS_WITH_RULES = re.compile(r"(?i)notes?|special|cures?|treatments?|tempt(?:ing|ed) curse|routine|stage [0-9]+")
# The last word of many names, which is hardly ever a name by itself.
_COMMON_ENDINGS = word_set(
    "venom poison toxin oil extract powder dust resin essence sap bile fever rot plague pox sickness disease curse"
)
_NOT_A_NAME = re.compile(
    rf"(?:(?i:{LABEL}|{METADATA})(?: ?[:0-9(]|$| (?:[a-z]|DC|Fort|Will|Ref|Dur|{ACTIONS}))"
    rf"|{CREATURE_LINE}(?: ?[-+:0-9a-z]| {ACTIONS}|$)"
    r"|(?:Activate|Source|Traits|Saving Throw|Resistances|Weaknesses|Heightened|(?:Critical )?(?:Success|Failure))\b"
    # A range, a time, or whom something affects: "5 feet", "1 round", "Against unholy".
    rf"|(?i:[0-9]+[- ]?(?:feet|foot|ft|miles?)\b|{TIME}$|[0-9]*d[0-9]|(?:aura|emanation|burst|cone|line|reach) [0-9]"
    r"|(?:against|versus|vs\.?|within|only|once|per)(?: |$))|(?:If|When|While|On|Upon|For|To|With|As|At|In) [a-z0-9]+$)"
)
_LIST = r"[^\W\d][\w'’ -]{0,30}(?:[,/] ?[^\W\d][\w'’ -]{0,30}){0,20}"
_TRAITS = re.compile(
    rf"[(\[] ?(?P<bracketed>{_LIST})(?:[)\]]|(?=[;,]))"
    rf"|(?: ?[–—|]| --?|:|,) ?(?P<dashed>{_LIST}?)(?=[.;:\n(|]|,? ?$"
    r"|,? (?i:level|lvl|fort|will|ref|dc|onset|tn|target number|toxicity|recurrence|interim|fatigue(?= [0-9]))\b)"
)
_NAMED = re.compile(
    r"^(?i:name) ?: ?([^\n;]{1,400}?)(?=;|$| \(?Level [0-9]| \((?:[a-z]+, )*(?:poison|disease|curse)\b)", re.MULTILINE
)
_CAPITALS = re.compile(r"(?:[A-Z][\w'’-]* (?:(?:of|the|in|and|from|de) ){0,2}){0,6}[A-Z][\w'’-]*$")
_PROSE_WORDS = word_set("is are was it you your they that which must can this has have if when")
_AFFLICTION_TRAITS_BESIDE = re.compile(r"(?i)(?:[(—]|traits:|type:) ?(?:[a-z]+, ){0,10}(?:poison|disease|curse)\b")
_LAST_WORD_BELOW = re.compile(r"\n([A-Z][A-Za-z]+)(?=\n)")
_FULL_COLUMN = 22
_NAME_WORDS = 8
_LONGEST_NAME = 200


class Heading(Struct, frozen=True):
    """A block's own name, with the traits written beside it."""

    start: int
    end: int
    name: str
    traits: tuple[str, ...] = ()


class TitleLine(Struct, frozen=True):
    """A line like "Name Item 4" or "# Name"."""

    start: int
    end: int
    title: Title
    warnings: tuple[str, ...] = ()


def is_title(line: str) -> bool:
    return bool(_TITLE.match(line) or re.fullmatch(rf"(?:{_KIND}) [0-9]{{1,2}}", line))


def is_section(words: str, *, bare: bool = False) -> bool:
    """Whether a heading only divides an entry. A `bare` one, such as "Description", says nothing of what it heads."""
    words = words.removesuffix(":")
    if len(words) > _LONGEST_NAME or not words:
        return False
    return _SECTION_WORDS.issuperset(words.lower().split()) or bool(not bare and _SECTIONS_WITH_RULES.fullmatch(words))


def last_title(text: str, start: int, end: int, base: Title) -> TitleLine | None:
    """The title of the entry that reaches `end`. A subheading under an affliction's own title is not another."""
    found, declared = None, False
    for match in _TITLE.finditer(text, start, end):
        name = match["heading"] or match["name"]
        if is_section(name) or (_NOT_A_NAME.match(name) and not name.startswith("Name: ")):
            continue
        below = text[match.end() : min(match.end() + 2 * _LONGEST_NAME, end)].lstrip("\n").partition("\n")[0]
        says_what_it_is = _says_what_it_is(name, below)
        if match["kind"]:
            found = _with_kind(text, start, match, base)
            declared = found.title.kind == "affliction" or (found.title.kind == "item" and says_what_it_is)
        elif found and declared and not says_what_it_is and not _says_what_it_is(text[match.end() : end], ""):
            warning = f"{quoted(name)} was taken for a subheading of {found.title.name}, and not for its name."
            found = replace(found, warnings=(warning,))
        else:
            found = TitleLine(*match.span(), replace(base, name=name.removeprefix("Name: ")))
            declared = bool(_AFFLICTION_TRAITS_BESIDE.search(name) or _is_affliction(trait_line(below)))
    return found


def whole_name(text: str, start: int, heading: Heading) -> Heading:
    """The heading with the first half of its name, if a narrow column has put that on the line above."""
    above = _line_above(text, start, heading.start)
    if above and _is_first_half(above[1], heading.name):
        return replace(heading, start=above[0], name=f"{_named(above[1])} {heading.name}")
    return heading


def _with_kind(text: str, start: int, match: re.Match[str], base: Title) -> TitleLine:
    word, name, (begins, ends), warnings = match["kind"].lower(), match["name"], match.span(), list[str]()
    if above := _line_above(text, start, begins):
        whole = f"{above[1]} {name}"
        plainly = _is_first_half(above[1], name) or whole.lower() in text[ends : ends + 1_000].lower()
        # Capitals that fill a column may be one title on two lines, unless the first is a plural such as POISONS.
        likely = whole.isupper() and len(whole) >= _FULL_COLUMN and " " in above[1] and not above[1].endswith("S")
        if plainly or (likely and name.lower() not in text[ends : ends + 1_000].lower()):
            begins, name = above[0], whole
            if not plainly:
                warnings.append(f"{quoted(above[1])} was read as the first line of its name.")
    if (below := _LAST_WORD_BELOW.match(text, ends)) and below[1].lower() in _COMMON_ENDINGS - AFFLICTION_TRAITS | {
        "venom"
    }:
        name, ends = f"{name} {below[1]}", below.end()
    level = int(re.sub("[–−]", "-", match["level"])) if match["level"] else None
    traits = (*base.traits, word) if word in AFFLICTION_TRAITS else base.traits
    title = replace(base, name=_named(name), kind=_KINDS[word], level=level, traits=traits, pathfinder=True)
    return TitleLine(begins, ends, title, tuple(warnings))


def _line_above(text: str, start: int, line: int) -> tuple[int, str] | None:
    """The line above the one that begins at `line`, if it is set like a name."""
    if line <= start or text[line - 1] != "\n" or text.startswith("# ", line):
        return None
    begins = text.rfind("\n", 0, line - 1) + 1
    words = text[begins : line - 1]
    if begins < start or not _could_be_a_name(words) or re.search(r"[#0-9(,]", words) or trait_line(words):
        return None
    return (begins, words) if _capitalised(words) else None


def _is_first_half(above: str, name: str) -> bool:
    """Whether one of two lines is plainly no name without the other."""
    last_word, first_word = above.split()[-1].lower(), name.split()[0].lower()
    dangling = last_word in SMALL_WORDS or last_word.endswith(("'s", "’s")) or first_word in ("of", "and")
    return dangling or (name.lower() in _COMMON_ENDINGS and above.isupper() == name.isupper() and last_word[-1] != "s")


def _says_what_it_is(name: str, below: str) -> bool:
    """Whether a heading shows itself to be an affliction's, by its traits or a word such as "venom"."""
    ends_like_one = name.lower().rpartition(" ")[2] in _COMMON_ENDINGS and "\n" not in name
    return ends_like_one or bool(_AFFLICTION_TRAITS_BESIDE.search(name)) or _is_affliction(trait_line(below))


def _is_affliction(traits: tuple[str, ...]) -> bool:
    return not AFFLICTION_TRAITS.isdisjoint(traits)


def last_heading(text: str, start: int, end: int) -> Heading | None:
    """The last name that is plainly a block's: one with traits, a label or a save beside it."""
    found = [*_with_traits(text, start, end)]
    found += [Heading(*match.span(), match[1].rstrip(".")) for match in _NAMED.finditer(text, start, end)]
    last = max(found, key=lambda heading: heading.start, default=None)
    after = text.find("\n", last.end, end) if last else start
    if last and (gap := text.rfind("\n\n", last.end, end)) >= 0:
        alone = bare_name(text, gap + 2, end, capitals=True)
        if alone and alone.start == gap + 2 and FIELD_START.match(text, alone.end + 1, end):
            return alone
    # Once a named block has begun its fields, a later line with words before a field is no new name.
    if after < 0 or (last and FIELD_START.search(text, last.end, min(after + 40, end))):
        return last
    return _before_a_field(text, after, end) or last


def bare_name(text: str, start: int, end: int, *, capitals: bool) -> Heading | None:
    """A short line by itself, the nearest above the block's first field. One with traits under it outranks the rest."""
    found, has_traits, position = None, False, start
    lines = text[start:end].split("\n")
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        whole = position == 0 or text[position - 1] == "\n"
        name = line.rstrip(":")
        if found and FIELD_START.match(line):
            break
        # A second short line straight under a name describes it, unless it is set like a name itself.
        under_a_name = found and found.end + 1 == position
        set_like_one = not (capitals or under_a_name) or (_capitalised(name) and not (under_a_name and "," in name))
        if whole and set_like_one and _could_be_a_name(name) and not trait_line(line):
            traits_below = _is_affliction(trait_line(below))
            if traits_below or not has_traits:
                found, has_traits = Heading(position, position + len(line), _named(name)), traits_below
        position += len(line) + 1
    return found


def trait_line(line: str) -> tuple[str, ...]:
    """The traits on a line that holds nothing else."""
    if len(line) > _LONGEST_NAME * 2:
        return ()
    if labelled := re.fullmatch(r"(?i)(?:traits?|type|tags) ?: ?(.+?)\.?|Traits (.+)", line):
        return () if FIELD_START.search(line) else _split(labelled[1] or labelled[2])
    bracketed = re.fullmatch(rf"(?:Type |\()({_LIST})\)?", line)
    if bracketed and not TRAITS.isdisjoint(traits := _split(bracketed[1])):
        return traits
    words = re.findall(r"[^\s,/()\[\].]+", line)
    known = sum(word.lower() in TRAITS for word in words)
    if words and (known == len(words) or (known > 1 and known * 2 >= len(words) and all(map(_is_capital, words)))):
        return tuple(map(term, words))
    return ()


def _with_traits(text: str, start: int, end: int) -> Iterator[Heading]:
    for match in _TRAITS.finditer(text, start, end):
        traits = _split(match["bracketed"] or match["dashed"])
        if not traits or any(len(trait.split()) > 3 or not _PROSE_WORDS.isdisjoint(trait.split()) for trait in traits):
            continue
        known = [trait for trait in traits if not AFFLICTION_TRAITS.isdisjoint(trait.split())]
        field_follows = FIELD_START.match(text[match.end() : match.end() + 60].lstrip(" \n.;:,"))
        loose = match[0][0] in ":,"
        if loose and not (known and all(word in TRAITS for trait in traits for word in trait.split())):
            continue
        if FIELD_START.match(match["bracketed"] or match["dashed"]) or not (known or field_follows):
            continue
        named = _name_before(text, start, match.start(), whole_line=bool(match["dashed"]))
        if named and not (loose and named[1].lower() in TRAITS):
            # A field may stand among the traits: "(poison, level 3)".
            field = FIELD_START.search(text, match.start(), match.end())
            yield Heading(named[0], field.start() if field else match.end(), named[1], traits)


def _before_a_field(text: str, start: int, end: int) -> Heading | None:
    """`Name Saving Throw DC 15…`, with no traits between."""
    for match in FIELD_START.finditer(text, start, end):
        if text[match.start() - 1 : match.start()] in "\n":
            return None
        named = _name_before(text, start, match.start(), whole_line=True)
        word = re.match(r" (?!onset|max|stage|fort|will|ref)([a-z]+)", text[match.end() : match.end() + 20])
        in_a_sentence = word and word[1] not in TRAITS
        if named and not (in_a_sentence or trait_line(named[1]) or re.search(r"\b(?:an?|at|or)$", named[1])):
            return Heading(named[0], match.start(), named[1])
    return None


def _name_before(text: str, start: int, end: int, *, whole_line: bool) -> tuple[int, str] | None:
    """The name that ends at `end`: all of the line so far or, in running text, its last capitalised words."""
    if text[end - 1 : end] == "\n" and end > start:
        end -= 1
    window = max(start, end - _LONGEST_NAME)
    begin = max(text.rfind("\n", window, end) + 1, window)
    words = text[begin:end]
    name = trimmed(re.sub(ACTIONS, "", words.removeprefix("# ")).rstrip(" (.-"))
    if (begin == 0 or text[begin - 1] == "\n") and _could_be_a_name(name):
        return begin, _named(name)
    capitals = _CAPITALS.search(words.rstrip())
    if not capitals or _NOT_A_NAME.match(capitals[0]) or is_section(capitals[0]):
        return None
    lead = words[: capitals.start()].rstrip()
    if lead.endswith((".", ")", ";")) or not (whole_line or _NOT_A_NAME.match(words)):
        return begin + capitals.start(), _named(capitals[0])
    return None


def _could_be_a_name(words: str) -> bool:
    parts = words.split()
    if not 0 < len(parts) <= _NAME_WORDS or len(words) > _LONGEST_NAME:
        return False
    if _NOT_A_NAME.match(words) and not re.fullmatch(r"(?:Area|Type|Range) [0-9]+(?: [A-Z][a-z]+)+", words):
        return False
    if re.search(rf";|[a-z]{{3}}\.(?: |$)|\.$|: |[+][0-9]|^\(|^[^\w{HIDDEN}]*$", words) or FIELD_START.search(words):
        return False
    return not is_section(words) and (words.istitle() or _PROSE_WORDS.isdisjoint(words.lower().split()))


def _is_capital(word: str) -> bool:
    return not word[0].islower()


def _capitalised(words: str) -> bool:
    return all(_is_capital(word) or word in SMALL_WORDS for word in words.split())


def _named(words: str) -> str:
    """A name without its number in a list, and out of the capitals that books set titles in."""
    words = re.sub(r"^[0-9]+[.)] ", "", words)
    if not words.isupper() or len(words) < 5:
        return words
    first, *rest = words.lower().split()
    return " ".join([first.capitalize(), *(word if word in SMALL_WORDS else word.capitalize() for word in rest)])


def _split(words: str) -> tuple[str, ...]:
    """Traits from a list of them. "Injury poison" is two."""
    traits: list[str] = []
    for trait in filter(None, map(term, re.split(r"[,/;]| and ", words))):
        if traits and FIELD_START.match(trait):
            break
        traits += trait.split() if TRAITS.issuperset(trait.split()) else [trait]
    return tuple(traits)
