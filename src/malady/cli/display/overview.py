"""`status`, laid out to be taken in at a glance."""

from collections.abc import Iterator

from malady.cli import terminal
from malady.cli.display.outcomes import pending_rows
from malady.cli.terminal import Row
from malady.data import games
from malady.model.duration import spoken, timestamp
from malady.model.names import listed
from malady.views.crowds import Crowd, apart_and_crowds, harm_taken, roll_call
from malady.views.entries.sheets import sheet_lines
from malady.views.schema import CaseView, CreatureView, Status

_UPCOMING_SHOWN = 5


def show_status(status: Status, *, each: bool = False, named: bool = False) -> None:
    heading = status.time.capitalize()
    if status.round:
        heading += f" · round {status.round}" + (f", {status.turn}'s turn" if status.turn else "")
    if status.target and status.target > status.clock:
        heading += f" · {spoken(status.target - status.clock)} still to go"
    rows: list[Row] = [(heading, "", "heading")]
    if not status.creatures:
        rows.append((f'Nobody is here yet. Try "{adding_example(status.preset)}".', "", "plain"))
    apart, crowds = (list(status.creatures.values()), []) if each else apart_and_crowds(status)
    fallen_foes = [one.name for one in apart if one.dead and one.sheet.foe and not (one.reminders or named)]
    for creature in apart:
        if creature.name not in fallen_foes:
            rows += _creature_rows(creature, acting=creature.name == status.turn)
    if named and len(status.creatures) == 1:
        rows += [("", line, "quiet") for line in sheet_lines(apart[0].sheet)]
    for crowd in crowds:
        rows += _crowd_rows(crowd)
    if crowds:
        rows.append(('For one of a crowd, use "malady status NAME"; for all of them, add --each.', "", "quiet"))
    rows += [("Outbreak", town.summary, "bad" if town.days[-1].sick else "plain") for town in status.outbreaks]
    if fallen_foes:
        rows.append((f"Dead foes: {listed(fallen_foes)}.", "", "quiet"))
    if status.notices:
        rows.append(('For you to see to ("malady noted" takes these away):', "", "heading"))
        rows += [(roll_call(each.who), f"{each.text} ({timestamp(each.at)})", "note") for each in status.notices]
    if status.upcoming:
        rows.append(("Next:", "", "heading"))
        rows += [(up.who, f"{up.when}: {up.what}", "plain") for up in status.upcoming[:_UPCOMING_SHOWN]]
    pending = {name: creature.pending for name, creature in status.creatures.items() if creature.pending}
    terminal.say_rows([*rows, *pending_rows(pending)])


def adding_example(game: str) -> str:
    has_saves = "fortitude" in games.named(game).offers.statistics
    return f"malady add Mira {'--fort 7 --hp 30' if has_saves else '--con 3 --endurance 5D'}"


def _crowd_rows(crowd: Crowd) -> Iterator[Row]:
    yield crowd.name, crowd.summary, "plain"
    width = len(f"{len(crowd.members):,}")
    for count in crowd.counts:
        yield "", f"{len(count.members):>{width},}  {count.label}: {count.who}", count.tone
    if crowd.conditions:
        yield "", "; ".join(f"{count:,} with {label}" for label, count in crowd.conditions.items()) + ".", "note"


def _creature_rows(creature: CreatureView, *, acting: bool) -> Iterator[Row]:
    name, sheet = f"{'▶ ' * acting}{creature.name}", creature.sheet
    if creature.dead:
        yield name, "Dead" + (f", with {', '.join(creature.afflictions)}" if creature.afflictions else ""), "quiet"
        yield from (("", reminder, "note") for reminder in creature.reminders)
        return
    facts = [
        *harm_taken(creature),
        creature.initiative is not None and f"initiative {creature.initiative}",
        sheet.foe and "foe",
        sheet.own_dice and "own dice",
        sheet.carries and f"carries {listed(venom.name for venom in sheet.carries)}",
        creature.coating and f"weapon coated with {creature.coating}",
        creature.coating_expires and f"which expires {creature.coating_expires}",
        creature.quarantined and "in quarantine",
    ]
    yield name, " · ".join(fact for fact in facts if isinstance(fact, str)), "alarm" if creature.hp == 0 else "plain"
    for affliction, case in creature.afflictions.items():
        yield "", _case_line(affliction, case), "bad"
        yield from (("", f"  {note}", "note") for note in case.notes)
        yield from (("", f"  For you to trigger: {control}.", "note") for control in case.controls)
        for each in case.decisions:
            assumed = "" if each.answered else " (assumed until you decide)"
            yield "", f'  "{each.words}": {each.options[each.chosen]}{assumed}.', "note"
    for dose in creature.doses:
        yield "", f"{dose.toxin}{' [hidden]' * dose.hidden}, TN {dose.tn}: {dose.timing}", "bad"
    for zone in creature.zones:
        yield "", f"In {zone.zone}{' [hidden]' * zone.hidden}, {zone.terms}: {zone.timing}", "bad"
    for type, dice in creature.persistent.items():
        yield "", f"{dice} persistent {type} damage each round", "bad"
    for effect in creature.effects:
        lasts = "" if effect.lasts.startswith("from") and len(creature.afflictions) == 1 else f" ({effect.lasts})"
        yield "", f"{effect.label}{lasts}: {effect.effect}".removesuffix(": "), "note"
    if creature.in_force and creature.adds_up:
        yield "", f"In all: {'; '.join(creature.in_force)}.", "heading"
    yield from (("", reminder, "note") for reminder in creature.reminders)
    yield from (("", line, "note") for line in (creature.toxic.lines if creature.toxic else ()))
    yield from (("", boost, "good") for boost in (*creature.boosts, *creature.immunities))
    if creature.doses_carried:
        yield "", f"Supplies: {', '.join(f'{each.label} × {each.count:,}' for each in creature.doses_carried)}", "plain"


def _case_line(name: str, case: CaseView) -> str:
    reached = 0 if case.onset else case.stage
    track = "●" * reached + "○" * (case.stages - reached)
    stage = "in onset" if case.onset else f"stage {case.stage}"
    tags = f"{', virulent' * case.virulent}{' [hidden]' * case.hidden}{' [name told]' * case.named}"
    return f"{name} {track} {stage}, DC {case.dc}{tags}: {case.timing}"
