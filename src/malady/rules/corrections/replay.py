"""Rerolls and overtyped damage. Each leaves the game as if the new figure had been the first.

The creature goes back to its oldest checkpoint and plays its trail again with that one figure changed, so that every
other die stands. If the clock would then have stopped earlier, or would not have stopped, it does that instead.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from malady.model.duration import timestamp
from malady.model.errors import IllegalActionError
from malady.model.names import find, listed
from malady.rules.afflictions import notices
from malady.rules.checks.rolling import Answer
from malady.rules.corrections import checkpoints, contagion, hits
from malady.rules.state.creature import Creature, Trail
from malady.rules.state.events import Corrected, DamageTaken, Event, Fell, HitPointsChanged, Remark, Rolled, is_felt
from malady.rules.state.trail import ByHand, CheckRolled, DamageRolled, Die, Met, StageSetByHand, TimeRolled
from malady.rules.state.world import Advance
from malady.rules.time import clock, encounter, spread
from malady.rules.time.play import Play
from malady.rules.time.schedule import next_due

_NOT_PLAYED = (
    *("sheet", "own_venoms", "coating", "supplies", "own_dice", "ahead", "initiative"),
    *("concealed", "told", "examined", "quarantined"),
)
"""The fields that a command can change without ending the trail."""


class _Replay(NamedTuple):
    creature: Creature
    events: list[Event]
    alarms: list[str]
    """Those of its last instant."""
    stops_at: int | None
    """When, by the clock, it first calls for a roll or for the advance to stop short."""


def rerollable(creature: Creature) -> list[CheckRolled]:
    """The checks that can be replaced: the one meant by default, then the latest against anything else since."""
    if not (creature.trail and (default := creature.trail.latest_check())):
        return []
    checks = (move for move in creature.trail.latest_moves if isinstance(move, CheckRolled) and move.at >= default.at)
    others = {check.against: check for check in checks if check.against != default.against}
    return [default, *others.values()]


def reroll(play: Play, creature: Creature, answer: Answer | None, against: str | None) -> None:
    """Replace one check with this answer, or with a fresh die. `against` says which, if not the default."""
    if not (creature.trail and (checks := rerollable(creature))):
        raise IllegalActionError(
            f"{creature.name} has no save or Endurance check to reroll since you last changed that creature. "
            "Undo back to the check that you want to change, and enter it again."
        )
    die = checks[0] if against is None else find(against, {each.against: each for each in checks}, "recent check")
    moves = creature.trail.moves
    made = [move for move in moves if isinstance(move, CheckRolled)]
    number = next(number for number in reversed(range(len(made))) if made[number] == die)
    old = _replay(play, creature, moves, play.world.clock, fresh=False).events
    rolls = [(place, event.detail.check) for place, event in enumerate(old) if isinstance(event.detail, Rolled)]
    if number >= len(rolls) or rolls[number][1].against != die.against:
        raise IllegalActionError("The rules have changed since that check was made. Undo back to it instead.")
    place, check = rolls[number]
    roll = answer.roll_for(check, play.counters.roller) if answer else play.counters.roller.check(check)
    corrected = Corrected(how="reroll", check=None if number == len(made) - 1 else die.against)
    _correct(play, creature, _with(moves, made[number], replace(die, roll=roll)), old, place, corrected)


def overtype(play: Play, creature: Creature, rolled: int, which: str | None) -> None:
    """Replace rolled damage. `which` is a damage type or an affliction, if the latest is not the one meant."""
    hit, moves = hits.meant(creature, which), creature.trail.moves if creature.trail else []
    if not hit.damage.dice.lowest <= rolled <= hit.damage.dice.highest:
        play.tell(
            creature, Remark(text=f"{hit.damage.dice} cannot roll {rolled}, but Malady uses it anyway."), hit.cause
        )
    key = hit.at, hit.about, hit.damage
    dice = [move for move in moves if isinstance(move, DamageRolled) and move.key == key]
    old = _replay(play, creature, moves, play.world.clock, fresh=False).events if dice else []
    places = [
        place
        for place, event in enumerate(old)
        if isinstance(event.detail, DamageTaken) and (event.at, event.about, event.detail.damage) == key
    ]
    if places:
        changed = _with(moves, dice[-1], replace(dice[-1], rolled=rolled, faces=()))
        _correct(play, creature, changed, old, places[-1], Corrected(how="overtype", damage=hit.damage))
    else:
        hits.replace_in_place(play, creature, hit, rolled)


def _with(moves: Sequence[Die | ByHand], old: Die, new: Die) -> list[Die | ByHand]:
    return [new if move is old else move for move in moves]


def _correct(
    play: Play, creature: Creature, moves: list[Die | ByHand], old: list[Event], place: int, corrected: Corrected
) -> None:
    """Play the trail again with these moves, of which one has changed. `old[place]` is the event that told of it."""
    world, advance = play.world, play.world.latest_advance
    can_wind = advance is not None and (world.advance is not None or advance.target == world.clock)
    winding = advance if can_wind else None
    new = _replay(play, creature, moves, world.clock, winding=winding)
    moved = contagion.changes_course(world, creature, old[place:], new.events[place:])
    since = contagion.unsettled_from(creature, moves, old[place])
    redo_from = None
    if winding and (moved or new.stops_at is not None):
        redo_from = spread.first_since(world, max(since, winding.rewinds_to))
    if moved and spread.first_since(world, since + (not winding)) not in (None, redo_from):
        play.tell(None, Remark(text="Who met whom in earlier periods stands. To play those again, undo."))
    if redo_from is not None:
        moves = contagion.before(redo_from, creature, moves)
        new = _replay(play, creature, moves, redo_from, winding=winding)
    _adopt(play, new.creature)
    encounter.correct_place(play.world, creature, new.creature)
    told = _tell_difference(play, creature, new, old, place, corrected)
    play.alarms += new.alarms
    back_to = min(at for at in (world.clock, new.stops_at, redo_from) if at is not None)
    if winding and redo_from is not None:
        _wind(play, new.creature, winding, max(back_to, winding.rewinds_to), redo_from=redo_from)
    elif winding and back_to >= winding.rewinds_to and (back_to < world.clock or winding.dropped):
        _wind(play, new.creature, winding, back_to, alarmed=bool(new.alarms))
    falls = (event.at for event in told if isinstance(event.detail, Fell) and event.at < world.clock)
    if (fell_at := next(falls, None)) is not None and play.stops_for(creature) and not world.encounter:
        text = (
            f"That happened on {timestamp(fell_at)}. "
            "Play has moved on, so the clock stays where it is. To return to that moment, undo."
        )
        play.tell(None, Remark(text=text))


def _wind(
    play: Play,
    corrected: Creature,
    advance: Advance,
    back_to: int,
    *,
    alarmed: bool = False,
    redo_from: int | None = None,
) -> None:
    """Take everyone else back to a moment of the latest advance, and set it going again towards its first target.

    Outbreaks spread afresh from `redo_from` on.
    """
    world = play.world
    others = [other for other in world.creatures if other is not corrected and other.trail and other.trail.checkpoints]
    if lost := [other.name for other in others if other.trail and other.trail.since > back_to + other.ahead]:
        raise IllegalActionError(
            f"That would turn the clock back too far to replay the rolls of {listed(lost)}. Undo back to it instead."
        )
    kept = ((other, contagion.before(redo_from, other, other.trail.moves)) for other in others if other.trail)
    replays = [(other, _replay(play, other, moves, back_to, winding=advance)) for other, moves in kept]
    if redo_from is None and back_to == world.clock and (alarmed or any(new.alarms for _, new in replays)):
        return
    for other, new in replays:
        old = _replay(play, other, other.trail.moves if other.trail else [], world.clock, fresh=False).events
        if withdrawn := old[len(new.events) :]:
            play.tell(
                play.turn_to(new.creature), _taking_back(Corrected(how="rewind"), withdrawn, other, new.creature.hp)
            )
        _adopt(play, new.creature)
        play.alarms += new.alarms
    went_back, world.clock = back_to < world.clock, back_to
    spread.wind_back(world, redo_from)
    play.tell(None, Remark(text=f"The clock goes back to {timestamp(back_to)}." if went_back else "The clock goes on."))
    advance.target, advance.dropped = advance.target + advance.dropped, 0
    world.advance, world.last_advance = advance, None
    for creature in world.creatures:
        for version in creature.versions():
            if version.rest:
                version.rest.until = advance.target


def _adopt(play: Play, twin: Creature) -> None:
    creatures = play.world.creatures
    creatures[[creature.id for creature in creatures].index(twin.id)] = twin


def _replay(
    play: Play,
    creature: Creature,
    moves: Sequence[Die | ByHand],
    until: int,
    *,
    winding: Advance | None = None,
    fresh: bool = True,
) -> _Replay:
    """Play a twin of the creature from its oldest checkpoint up to a time on the clock.

    It stops at a check that nobody has answered, and within the advance that is `winding`, where that would stop
    short. Unless it is `fresh`, it only recalls what happened and leaves the campaign's dice alone.
    """
    assert creature.trail
    twin = creature.trail.checkpoints[0].before.copy()
    for field in _NOT_PLAYED:
        setattr(twin, field, getattr(creature, field))
    # Checks are handed back in their turn, so that one answered after a change by hand is not made before it.
    trail = twin.trail = Trail(since=creature.trail.since)
    for move in moves:
        if isinstance(move, DamageRolled | TimeRolled):
            checkpoints.keep(trail, move)
    scratch = Play(play.book, play.world, play.counters if fresh else play.counters.copy())
    meetings: list[Met] = []
    for move in moves:
        if isinstance(move, CheckRolled):
            checkpoints.keep(trail, move)
        elif isinstance(move, Met):
            meetings.append(move)
        elif isinstance(move, ByHand):
            while meetings:
                clock.catch_up(scratch, twin, meetings[0].at, auto=False)
                _meet(scratch, twin, meetings.pop(0))
            # Setting a stage starts a trail, and does not wait for a check that is pending.
            if not isinstance(move, StageSetByHand):
                clock.catch_up(scratch, twin, move.at, auto=False)
            if not twin.dead:
                scratch.by_hand(twin, move)
    for die in checkpoints.all_kept(creature.trail):
        checkpoints.keep(trail, die)
    if winding and winding.dropped and twin.rest:
        twin.rest.until = winding.target + winding.dropped
    stops_at = None
    for meeting in meetings:
        if (at := meeting.at - twin.ahead) > until:
            break
        if (stops_at := _run(scratch, twin, at, winding)) is not None and winding and stops_at >= winding.rewinds_to:
            break
        _meet(scratch, twin, meeting)
        stops_at = None
    if stops_at is None:
        stops_at = _run(scratch, twin, until, winding)
    twin.causes, twin.pending_check = max(twin.causes, creature.causes), creature.pending_check
    notices.carry_over(creature, twin)
    return _Replay(twin, scratch.events, scratch.alarms if stops_at is not None else [], stops_at)


def _meet(play: Play, creature: Creature, meeting: Met) -> None:
    if not creature.dead:
        play.by_hand(creature, meeting)


def _run(play: Play, creature: Creature, until: int, winding: Advance | None) -> int | None:
    while (due := next_due(play, creature)) and (at := due.at - creature.ahead) <= until:
        within = winding is not None and at >= winding.rewinds_to
        play.alarms.clear()
        left = clock.catch_up(play, creature, due.at, auto=within and winding is not None and winding.auto)
        if (left and left.at <= due.at) or (within and play.alarms):
            return at
    return None


def _tell_difference(
    play: Play, was: Creature, new: _Replay, old: list[Event], place: int, corrected: Corrected
) -> list[Event]:
    """Tell what was taken back, and return what happens in its place. What happens just as it did is left out."""
    first, now = old[place], new.creature

    def retold(event: Event) -> bool:
        # A rerolled check's own results are told in full, even where they are the same.
        return corrected.how == "reroll" and (event.at, event.cause) == (first.at, first.cause)

    withdrawn = [first, *_without(old[place + 1 :], new.events[place + 1 :], retold)]
    told = [*new.events[place : place + 1], *_without(new.events[place + 1 :], old[place + 1 :], retold)]
    hp = _last_hp(old[:place], was.versions()[1].hp)
    play.events.append(replace(first, detail=_taking_back(corrected, withdrawn, was, hp)))
    play.events += told
    if now.hp is not None and _last_hp(told, hp) != now.hp:
        play.tell(
            play.turn_to(now),
            HitPointsChanged(why="After everything else", change=0, hp=now.hp, max_hp=now.max_hp or 0),
        )
    return told


def _without(events: Sequence[Event], others: Sequence[Event], keep: Callable[[Event], bool]) -> list[Event]:
    """The events that have no match among the others, whatever hit points each left."""
    unmatched, left = Counter(map(_gist, others)), []
    for event in events:
        unmatched[_gist(event)] -= 1
        if keep(event) or unmatched[_gist(event)] < 0:
            left.append(event)
    return left


def _gist(event: Event) -> object:
    detail = event.detail
    return (
        event.at,
        event.about,
        replace(detail, hp=0) if isinstance(detail, DamageTaken | HitPointsChanged) else detail,
    )


def _last_hp(events: Sequence[Event], before: int | None) -> int | None:
    details = (event.detail for event in reversed(events))
    return next((detail.hp for detail in details if isinstance(detail, DamageTaken | HitPointsChanged)), before)


def _taking_back(corrected: Corrected, withdrawn: Sequence[Event], was: Creature, hp: int | None) -> Corrected:
    undealt = sum(event.detail.dealt for event in withdrawn if isinstance(event.detail, DamageTaken))
    felt = any(is_felt(event.detail) or not event.hidden for event in withdrawn)
    restored = corrected.how != "overtype" and any(
        isinstance(event.detail, DamageTaken | HitPointsChanged) for event in withdrawn
    )
    return replace(
        corrected, undealt=undealt, felt=felt, hp=hp if restored else None, max_hp=was.max_hp if restored else None
    )
