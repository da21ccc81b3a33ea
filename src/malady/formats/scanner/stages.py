"""Turns the words after each "Stage N" into stages: their intervals, their effects, and "as stage N"."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from malady.formats.scanner.anchors import Marker
from malady.formats.scanner.changes import changed
from malady.formats.scanner.clauses import QUALIFIER, clauses
from malady.formats.scanner.effects import Effects
from malady.formats.scanner.text import reveal, trimmed
from malady.formats.scanner.words import TIME, Conditions, lowered
from malady.model import limits
from malady.model.affliction import Stage
from malady.model.duration import Duration
from malady.model.effects import UNTYPED, Damage
from malady.model.names import quoted

_BRACKETS = re.compile(r"[(\[]([^()\[\]]{1,300})(?:[)\]]|$)")
_INTERVAL = re.compile(
    rf"(?:^ ?|[;,] )(?:(?:interval|duration|lasts|every):? )?({TIME})[.;,]? ?(?:$|(?<=[;,] ))", re.IGNORECASE
)
_TRAILING = re.compile(
    rf"(?:^|[,;.|/:] ?|\n| [-–—] ?| (?=interval|duration))(?:(?:interval|duration|lasts):? )?({TIME})[.;,]?$"
    rf"|(?<!for) ({TIME})\)\.?$",
    re.IGNORECASE,
)
_LONG_LINE = 200
_LIST_LINES = 12
_THOUSANDS = re.compile(r",(?<=[0-9],)(?=[0-9]{3}\b)")
_EACH = re.compile(r"(?i)\((?:each|every|per) (round|minute|hour|day|week)\)(?=\.?$)")
_FOR = re.compile(rf",? for ({TIME})$", re.IGNORECASE)
_TIME_LIKE = re.compile(r"(?i)[(\[](?:[-–0-9d+/ ]*[0-9] ?[a-z]*|(?:[a-z]+ )?(?:round|minute|hour|day|week)s?)[)\]]\.?$")
_AS_STAGE = re.compile(
    r"(?:(?:(?:the )?same as|as(?: in| per| for)?|like|see|per|(?:the |all )?effects? of|(?=stage [0-9]+ effects))"
    r" ?(?:stage ([0-9]{1,2})\b(?: effects)?|(?:the )?(?:previous|prior|last) stage|above|before)"
    r"|(?:same|ditto))"
    r"(?:[,;.]? ?(?:(?P<but>but|except)(?: that| with| also)?|plus|and|with|\+|&) |[,;.] ?|$| (?=\(|without |minus ))"
)
_AS_STAGE_LAST = re.compile(
    r"(?i),? (?:in addition to|plus|and|on top of) (?:the |all )?effects? of (stage [0-9]+)\.?$"
)
_CHANGE_IN_BRACKETS = re.compile(r"(?i) \(((?:but|except|plus) [^()]*)\)")
_UNANCHORED_CHANGE = re.compile(r"(?:the )?damage (?:increases|rises) (?:to|by) [0-9]")
_THE_DAMAGE = re.compile(r"\b(?:the|no|half|double|twice|without) (?:[a-z]+ )?damage")


class Track(Struct):
    stages: list[Stage] = field(default_factory=list)
    floors: list[int] = field(default_factory=list)
    tail: str = ""
    """Whatever follows the last stage."""
    warnings: list[str] = field(default_factory=list)


def read_stages(markers: Sequence[Marker], bodies: Sequence[str], known: Conditions) -> Track:
    track = Track()
    last, track.tail = _last_stage(bodies, known)
    bodies = [*bodies[:-1], last]
    if timed := _timed_with_for(bodies):
        bodies = timed
        track.warnings.append('No stage has an interval in brackets, so each closing "for …" was read as one.')
    for marker, body in zip(markers, bodies, strict=True):
        number = len(track.stages) + 1
        if marker.first != number:
            track.warnings.append(f'"Stage {marker.first}" stands where stage {number} should, and was read as that.')
        stage = _stage(body, number, known, track)
        limits.within("The number of stages", number + marker.last - marker.first, 0, limits.STAGES)
        track.stages += [stage] * (marker.last - marker.first + 1)
    if stray := _stray_stage(track.tail, known):
        track.warnings.append(
            f"{quoted(stray)} looks like part of a stage, but stands after the last and was not applied."
        )
    for index, stage in enumerate(track.stages):
        if stage.same_as and stage.same_as > len(track.stages):
            track.warnings.append(f"Stage {index + 1} is timed as stage {stage.same_as}, which does not exist.")
            track.stages[index] = replace(stage, same_as=None)
    return track


def read_effect(body: str, known: Conditions) -> Track:
    """The one lasting effect of an affliction with no stages."""
    track = Track()
    words, _, tail = body.strip().partition("\n")
    track.stages, track.tail = [_stage(words, 1, known, track, "Effect")], f"\n{tail}"
    return track


def _timed_with_for(bodies: Sequence[str]) -> list[str] | None:
    """The stages with "for 1 hour" as "(1 hour)", if that is how every stage before the last is timed."""
    closings = [_FOR.search(words := trimmed(body).rstrip("."), max(len(words) - 40, 0)) for body in bodies]
    if sum(map(bool, closings)) < 2 or not all(closings[:-1]) or any(map(_bracketed_interval, bodies)):
        return None
    return [
        f"{closing.string[: closing.start()]} ({closing[1]})" if closing else body
        for body, closing in zip(bodies, closings, strict=True)
    ]


def _last_stage(bodies: Sequence[str], known: Conditions) -> tuple[str, str]:
    """The last stage's own words, and what follows them."""
    first, *more = bodies[-1].lstrip().split("\n")
    # "Duration: 1 hour" under the last stage is that stage's only if the stages above have such lines too.
    label = "(?:(?:interval|duration):? )?" * (len(bodies) > 1 and "\n" in bodies[0].strip())
    taken, closed = 0, _bracketed_interval(first) or re.match("(?i)dea(?:d|th)", first)
    # A stage may be laid out over a few short lines, with its interval on the last.
    for count, line in enumerate([] if closed else more[:4], 1):
        closing = _bracketed_interval(line)
        if re.fullmatch(rf"(?i){label}{TIME}", line) or (closing and line[closing[0].end() :] in ("", ".")):
            taken = count
        if taken or not line or ":" in line or len(line) > _LONG_LINE:
            break
    # With no interval to end it, a list of effects goes on for as long as its lines hold nothing else.
    listed = not closed or first.lstrip(": ").startswith("(") or (len(bodies) > 1 and "\n" in bodies[0].strip())
    while listed and taken < min(len(more), _LIST_LINES) and _only_effects(more[taken], known):
        taken += 1
    words, tail = "\n".join([first, *more[:taken]]), "\n".join(["", *more[taken:]])
    found = _bracketed_interval(words)
    if found and re.match(r"[.;]| [A-Z]|, (?i:max|onset|dc|fort)", words[found[0].end() :]):
        return words[: found[0].end()], words[found[0].end() :] + tail
    # With no interval to close it, a plain list of effects ends with its sentence. A story runs on.
    if not found and (stop := re.search(r"\. (?=[A-Z])|[;,.] (?=(?i:max\w* dur|onset|dc ?[0-9]+$))", words)):
        effects = Effects(_without_interval(words[: stop.start()])[0], known)
        if not (effects.notes or effects.dead) or stop[0] != ". ":
            return words[: stop.start()], words[stop.start() :] + tail
    return words, tail


def _only_effects(line: str, known: Conditions) -> bool:
    if not 0 < len(line) < _LONG_LINE or line.endswith(".") or ":" in line:
        return False
    return all(clause.applies and not clause.rest for clause in clauses(line, known))


def _stray_stage(tail: str, known: Conditions) -> str | None:
    """A line just after the last stage that is shaped like one: a page break or a misspelling has cut it off."""
    for line in tail.split("\n", 4)[1:4]:
        if line.endswith(")") and len(line) < _LONG_LINE and _bracketed_interval(line):
            found = clauses(_without_interval(line)[0].rpartition(": ")[2], known)
            if any(clause.applies for clause in found):
                return line
    return None


def _bracketed_interval(words: str) -> tuple[re.Match[str], re.Match[str]] | None:
    """The brackets that hold the interval, and the time in them: the first to end a sentence, or else the last."""
    found = None
    for brackets in _BRACKETS.finditer(words):
        if time := _INTERVAL.search(brackets[1]):
            found = brackets, time
            if words[brackets.end() : brackets.end() + 1] == ".":
                break
    return found


def _without_interval(words: str) -> tuple[str, Duration | None]:
    if found := _bracketed_interval(words):
        brackets, time = found
        aside = trimmed(f"{brackets[1][: time.start()]}; {brackets[1][time.end() :]}")
        before, after = words[: brackets.start()].rstrip(), words[brackets.end() :]
        return f"{before}{f', ({aside})' if aside else ''}{after}", Duration.parse(time[1])
    closing = _TRAILING.search(words, max(len(words) - 80, 0))
    if closing and (closing[1] or words.count("(") < words.count(")")):
        return words[: closing.start()], Duration.parse(closing[1] or closing[2])
    return words, None


def _stage(body: str, number: int, known: Conditions, track: Track, label: str = "") -> Stage:
    body = trimmed(body.removesuffix("# "))
    words, interval = _without_interval(_EACH.sub(lambda each: f"(1 {each[1]})", body))
    words = re.sub(r"^(?i:effects?): ", "", trimmed(words))
    warnings = []
    if not body:
        warnings.append("it has no words, so it does nothing.")
    if not interval and (unread := _TIME_LIKE.search(words, max(len(words) - 40, 0))) and not unread[0][1:-1].isdigit():
        warnings.append(f"Cannot read {quoted(unread[0])} as an interval. Write it like (1 round).")
    if interval and lowered(words).endswith(f"({interval})"):
        words = words[: words.rfind("(")].rstrip()
    if _bracketed_interval(words):
        warnings.append(f"{quoted(body)} gives more than one time, and {interval} was taken as its interval.")
    base, same_as, changes = Stage(), None, False
    if "effect" in words.lower() and (last := _AS_STAGE_LAST.search(words, max(len(words) - 60, 0))):
        words = words if QUALIFIER.search(lowered(words)) else f"as {last[1]} plus {words[: last.start()]}"
    if "(" in words and _AS_STAGE.match(lowered(words)):
        words = _CHANGE_IN_BRACKETS.sub(r", \1", words)
    if copied := _AS_STAGE.match(lowered(words)):
        wanted = int(copied[1]) if copied[1] else number - 1
        if 0 < wanted < number:
            same_as, changes = wanted, bool(copied["but"])
            base, words = changed(track.stages[wanted - 1], words[copied.end() :], known)
            words = trimmed(words)
        else:
            warnings.append(f"{quoted(trimmed(copied[0]))} names no earlier stage, so it is only a note.")
    elif re.search(r"(?i)(?<!timed )\bas stage [0-9]", words):
        warnings.append(f"Cannot tell what {quoted(words)} takes from another stage, so nothing was copied.")
    elif _UNANCHORED_CHANGE.match(lowered(words)):
        warnings.append(f'Cannot tell what {quoted(words)} changes. Begin it like "as stage 1, but".')
    effects = Effects(_THOUSANDS.sub("", words), known)
    if changes and effects.notes and not effects.notes[0].lower().startswith("but "):
        effects.notes[0] = f"but {effects.notes[0]}"
    for note in _changes_not_made(base, effects.notes, known, announced=changes):
        warnings.append(f"Stage {same_as} was copied without the change {quoted(note)}.")
    track.floors += effects.restrictions.floors
    track.warnings += [f"{label or f'Stage {number}'}: {warning}" for warning in (*warnings, *effects.warnings)]
    return replace(
        _added(base, effects, replacing=changes), interval=interval, same_as=same_as or effects.timed_as or None
    )


def _changes_not_made(base: Stage, notes: Sequence[str], known: Conditions, *, announced: bool) -> Iterator[str]:
    """The notes that speak of the effects copied from an earlier stage."""
    copied = {condition.name for condition in base.conditions}
    for note in notes if base.damage or copied else ():
        low = lowered(note)
        named = {known.names[name] for name in known.mention.findall(low)}
        of_the_copy = named & copied or (base.damage and _THE_DAMAGE.search(low))
        if (named or "damage" in low) if announced else (of_the_copy and not QUALIFIER.search(low)):
            yield note


def _added(base: Stage, effects: Effects, *, replacing: bool) -> Stage:
    """An earlier stage's effects with more. A condition's new value always replaces its old one."""
    added = effects.damage
    if replacing and base.damage:  # "but 2d6 damage" is more of the same type.
        added = [Damage(new.dice, base.damage[0].type, new.persistent) if new.type == UNTYPED else new for new in added]
    replaced = {(damage.type, damage.persistent) for damage in added} if replacing else set()
    kept = [damage for damage in base.damage if (damage.type, damage.persistent) not in replaced]
    conditions = {(condition.name, condition.duration): condition for condition in base.conditions} | effects.conditions
    return Stage(
        damage=(*kept, *added),
        conditions=tuple(conditions.values()),
        dead=base.dead or effects.dead,
        note=reveal("; ".join(filter(None, (base.note, *effects.notes))).replace("\n", "; ")) or None,
        locks=tuple(dict.fromkeys((*base.locks, *effects.restrictions.locks))),
        healing=effects.restrictions.healing or base.healing,
        unhealable=base.unhealable or effects.restrictions.unhealable,
    )
