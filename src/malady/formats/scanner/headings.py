"""Finds where a block begins and what it is called, in the text that leads up to it."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from malady.formats.scanner.header import FIELD_START
from malady.formats.scanner.passage import Kind, Title
from malady.formats.scanner.text import HIDDEN, trimmed
from malady.formats.scanner.words import AFFLICTION_TRAITS, CREATURE_LINE, LABEL, METADATA, TRAITS, word_set
from malady.model.names import term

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
_ACTIONS = r"(?:\[?(?:(?i:single|one|two|three|free)[- ](?i:actions?))\]?|\[reaction\]|[◆◇⬻⬺⬹]+)"
_KIND = (
    "|".join(spelling for kind in _KINDS for spelling in (kind.title(), kind.upper())) + "|item|spell|creature|hazard"
)
_TITLE = re.compile(
    rf"^(?:# )?(?P<name>[^\n;.]{{1,80}}?)\s{{1,2}}(?:{_ACTIONS}(?: to {_ACTIONS})?\s)?\(?(?P<kind>{_KIND}) "
    r"(?:(?P<level>[-–−]?[0-9]{1,2})\+?|(?i:level varies))\)?$|^# (?P<heading>.+)",
    re.MULTILINE,
)
_SECTION = re.compile(
    r"(?i)(?:stages?(?: [0-9]+)?|effects?|description|summary|symptoms|stat ?(?:block|s)|statistics"
    r"|mechanics|rules|details"
    r"|saving throw|progression|notes?|special|cure|treatment|tempt(?:ing|ed) curse|routine|overview):?"
)
_NOT_A_NAME = re.compile(
    rf"(?:(?i:{LABEL}|{METADATA})(?: ?[:0-9(]|$| (?:[a-z]|DC|Fort|Will|Ref|Dur|{_ACTIONS}))"
    rf"|{CREATURE_LINE} ?[-+:0-9a-z]"
    r"|(?:Activate|Source|Traits|Saving Throw|Resistances|Weaknesses|Heightened|(?:Critical )?(?:Success|Failure))\b)"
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
_SMALL_WORDS = word_set("of the in and from de a an to for on")
_PROSE_WORDS = word_set("is are was it you your they that which must can this has have if when")
_NAME_WORDS = 8
_LONGEST_NAME = 200


class Heading(Struct, frozen=True):
    """A block's own name, with the traits written beside it."""

    start: int
    end: int
    name: str
    traits: tuple[str, ...] = ()


def last_title(text: str, start: int, end: int, base: Title) -> tuple[Title, int, int] | None:
    """The last line like "Name Item 4" or "# Name", as a title with its span."""
    found = None
    for match in _TITLE.finditer(text, start, end):
        name = match["heading"] or match["name"]
        if _SECTION.fullmatch(name) or (match["kind"] and _NOT_A_NAME.match(name)):
            continue
        if match["kind"]:
            word = match["kind"].lower()
            level = int(re.sub("[–−]", "-", match["level"])) if match["level"] else None
            traits = (*base.traits, word) if word in AFFLICTION_TRAITS else base.traits
            title = replace(base, name=_named(name), kind=_KINDS[word], level=level, traits=traits, pathfinder=True)
        else:
            title = replace(base, name=name.removeprefix("Name: "))
        found = title, match.start(), match.end()
    return found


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
    """A short line by itself, the nearest above the block's first field."""
    found, position = None, start
    for line in text[start:end].split("\n"):
        whole = position == 0 or text[position - 1] == "\n"
        name = line.rstrip(":")
        if found and FIELD_START.match(line):
            break
        # A second short line straight under a name describes it, unless it is set like a name itself.
        under_a_name = found and found.end + 1 == position
        set_like_one = not (capitals or under_a_name) or (_capitalised(name) and not (under_a_name and "," in name))
        if whole and set_like_one and _could_be_a_name(name) and not trait_line(line):
            found = Heading(position, position + len(line), _named(name))
        position += len(line) + 1
    return found


def trait_line(line: str) -> tuple[str, ...]:
    """The traits on a line that holds nothing else."""
    if len(line) > _LONGEST_NAME * 2:
        return ()
    if labelled := re.fullmatch(r"(?i)(?:traits?|type|tags) ?: ?(.+?)\.?|Traits (.+)", line):
        return _split(labelled[1] or labelled[2])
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
            yield Heading(named[0], match.end(), named[1], traits)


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
    name = trimmed(re.sub(_ACTIONS, "", words.removeprefix("# ")).rstrip(" (.-"))
    if (begin == 0 or text[begin - 1] == "\n") and _could_be_a_name(name):
        return begin, _named(name)
    capitals = _CAPITALS.search(words.rstrip())
    if not capitals or _NOT_A_NAME.match(capitals[0]) or _SECTION.fullmatch(capitals[0]):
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
    return not _SECTION.fullmatch(words) and (words.istitle() or _PROSE_WORDS.isdisjoint(words.lower().split()))


def _is_capital(word: str) -> bool:
    return not word[0].islower()


def _capitalised(words: str) -> bool:
    return all(_is_capital(word) or word in _SMALL_WORDS for word in words.split())


def _named(words: str) -> str:
    """A name without its number in a list, and out of the capitals that books set titles in."""
    words = re.sub(r"^[0-9]+[.)] ", "", words)
    if not words.isupper() or len(words) < 5:
        return words
    first, *rest = words.lower().split()
    return " ".join([first.capitalize(), *(word if word in _SMALL_WORDS else word.capitalize() for word in rest)])


def _split(words: str) -> tuple[str, ...]:
    """Traits from a list of them. "Injury poison" is two."""
    traits: list[str] = []
    for trait in filter(None, map(term, re.split(r"[,/;]| and ", words))):
        if traits and FIELD_START.match(trait):
            break
        traits += trait.split() if TRAITS.issuperset(trait.split()) else [trait]
    return tuple(traits)
