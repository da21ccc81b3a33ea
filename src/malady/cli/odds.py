"""Commands that work out odds."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import click
import msgspec

from malady.api import odds_design, reading
from malady.api.forecast import forecast as forecast_of
from malady.api.library import Harm
from malady.api.odds import Victim, library_of, safe_stay, zone_odds
from malady.api.odds import odds as odds_of
from malady.cli import app, arguments, odds_charts, sources, terminal
from malady.cli.app import campaign, command, reply
from malady.model import limits
from malady.model.errors import InvalidInputError, MaladyError
from malady.model.house_rules import PRESETS
from malady.model.names import listed, quoted
from malady.model.notation import to_text
from malady.model.pack import Entry, Pack
from malady.rules import alchemy, remedies
from malady.views import figures

SECTION = "Odds and design"
_ASSUMED = "By Pathfinder's rules, since this is Pathfinder material and no game is chosen. Use --rules to choose."
_SOURCES = arguments.completing(arguments.harm_names, arguments.zone_names, arguments.file_names)
_ZONES = arguments.completing(arguments.zone_names)


class _Percent(click.ParamType[float]):
    name = "percent"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        with suppress(ValueError):
            number = float(str(value).removesuffix("%"))
            if 0 < number < 1 and not str(value).endswith("%"):
                return number
            if 0 <= number <= 100:
                return number / 100
        raise click.BadParameter(f"Cannot read {quoted(str(value))} as a chance. Write it like 25%", ctx, param)


_saves = arguments.together(
    click.option("--fort", type=int, default=0, help="Fortitude modifier."),
    click.option("--reflex", type=int, default=0, help="Reflex modifier."),
    click.option("--will", type=int, default=0, help="Will modifier."),
)
_exposure = arguments.together(
    click.option("--dc", type=int, help="In place of its own."),
    click.option("--hp", type=int, help="Add the chance of losing this many hit points."),
    click.option("--by", metavar="TIME", help="Add the chance of being clear by then."),
)
_toxin = arguments.together(
    click.option("--con", type=int, help="Constitution, against a toxin."),
    click.option("--endurance", metavar="POOL", help="Endurance, such as 5D+2, against a toxin."),
)
_setting = arguments.together(
    click.option("--level", type=int, default=1, help="The victim's level, for Drained and incapacitation."),
    click.option("--feature", "features", metavar="NAME", multiple=True, help="A feat or class feature that it has."),
    click.option("--trait", "traits", metavar="WORD", multiple=True, help="A trait that it has, such as fiend."),
    click.option("--rules", "preset", type=click.Choice(list(PRESETS)), help="A preset, for this question only."),
    click.option("--set", "changes", metavar="KEY=VALUE", multiple=True, help="A house rule, for this question only."),
)
_stage = click.option("--stage", type=int, help="The stage in question. Default: the last.")


def _victim(*packs: Pack, preset: str | None, changes: Sequence[str], **stats: Any) -> Victim:
    """The options as the API takes them. What the files define comes on top of the campaign's own."""
    typed = Pack(rules=({"preset": preset} if preset else {}) | arguments.settings(changes))
    given = reading.merged([*packs, typed])
    victim = Victim(library=app.library().including(given), rules=given.rules)
    victim.update(stats)  # type: ignore[typeddict-item]
    return victim


def _answer(data: object, for_people: Callable[[], None], victim: Victim, *entries: Entry) -> None:
    """Reply, and say so if the game was assumed."""
    rules = victim.get("rules")
    if (isinstance(rules, dict) and "preset" in rules) or not library_of(victim).assumes_pathfinder(*entries):
        reply(data, for_people)
        return

    def with_a_note() -> None:
        for_people()
        terminal.say(_ASSUMED, "note")

    reply(msgspec.to_builtins(data, enc_hook=to_text) | {"assumed_rules": "pf2e"}, with_a_note)


def _read(words: Sequence[str]) -> Pack:
    return sources.read_source(words, app.library()) if words else Pack()


def _harm(pack: Pack) -> Harm:
    found: list[Harm] = [*pack.afflictions, *pack.toxins, *map(alchemy.as_toxin, pack.potions)]
    if len(found) > 1:
        raise InvalidInputError(f"That holds {listed(harm.name for harm in found)}. Import it, and name one of them.")
    if not found:
        hint = 'For a zone, give a stay (--stay "1 hour").' if pack.zones else "Name one, or a file that holds one."
        raise InvalidInputError(f"That is not an affliction or a toxin. {hint}")
    return found[0]


@command(
    SECTION,
    "odds rattler --fort 6 --hp 12",
    "odds my-poison.txt --fort 7 --by '3 rounds' --rules pf2e",
    "odds thornback --con 3 --endurance 5D+1",
    "odds --zone A3 --stay '30 minutes' --fort 9",
)
@click.argument("source", metavar="[FILE|NAME]", nargs=-1, shell_complete=_SOURCES)
@_saves
@_exposure
@_toxin
@click.option("--zone", metavar="ZONE", shell_complete=_ZONES, help="A zone, in place of an affliction.")
@click.option("--stay", metavar="TIME", help="How long the stay in the zone is.")
@_setting
def odds(
    source: tuple[str, ...], dc: int | None, by: str | None, zone: str | None, stay: str | None, **options: Any
) -> None:
    """Exact odds for one exposure, dose or stay in a zone."""
    if not (source or zone):
        raise click.UsageError("Name an affliction, a toxin or a file, or give --zone")
    pack = _read(source)
    victim = _victim(pack, **options)
    if zone is None and stay is None:
        harm = _harm(pack)
        report = odds_of(harm, dc=dc, by=by, **victim)
        _answer(report, lambda: odds_charts.show_odds(report, harm), victim, harm)
        return
    zone = zone or (pack.zones[0].name if len(pack.zones) == 1 else None)
    if zone is None or stay is None or (source and not pack.zones):
        raise click.UsageError("For a zone, give --zone ZONE and --stay TIME, and no affliction")
    if dc is not None or by is not None or options["hp"] is not None:
        raise click.UsageError("A zone has its own DC and gives the stage on leaving, so leave out --dc, --hp and --by")
    stayed = zone_odds(zone, stay, **victim)
    _answer(stayed, lambda: odds_charts.show_zone(stayed), victim, *library_of(victim).zone(zone))


@command(SECTION, "forecast Mira", "forecast Mira --within '1 hour' --grade greater")
@arguments.creature
@click.option("--within", metavar="TIME", help="How far to look. Default: to the end, or ten checks in a zone.")
@click.option("--grade", type=click.Choice(list(remedies.GRADES)), default="lesser", help="Of antidote or antiplague.")
def forecast(creature: str, within: str | None, grade: remedies.Grade) -> None:
    """What lies ahead for a creature, with each remedy beside it."""
    ahead = forecast_of(campaign(), creature, within=within, grade=grade)
    reply(ahead, lambda: odds_charts.show_forecast(ahead))


@command(SECTION, "odds-table rattler", "odds-table rattler --saves 4 8", "odds-table rattler --for party")
@arguments.source
@click.option("--saves", type=(int, int), metavar="LOW HIGH", help="A row for each modifier. Default: a wide spread.")
@click.option("--for", "whom", metavar="CREATURES", help="A row for each of them: party, foes or Mira,Tam.")
@_exposure
@_setting
def odds_table(
    source: tuple[str, ...],
    saves: tuple[int, int] | None,
    whom: str | None,
    dc: int | None,
    by: str | None,
    **options: Any,
) -> None:
    """Odds across save modifiers, or across the party."""
    pack = _read(source)
    harm, victim = _harm(pack), _victim(pack, **options)
    if whom is None:
        modifiers = range(min(saves), max(saves) + 1)[: limits.TABLE_ROWS + 1] if saves else None
        table = odds_design.odds_table(harm, modifiers, dc=dc, by=by, **victim)
        rows = {f"{row.modifier:+}": row for row in table}
        _answer({"rows": table}, lambda: odds_charts.show_table(rows), victim, harm)
    elif saves or options["hp"] is not None:
        raise click.UsageError(
            "Creatures have their own saves and hit points, so with --for leave out --saves and --hp"
        )
    else:
        party = odds_design.party_odds(
            campaign(), harm, whom, dc=dc, by=by, rules=victim["rules"], library=victim["library"]
        )
        _answer({"creatures": party}, lambda: odds_charts.show_table(party), victim, harm)


@command(SECTION, "compare rattler greenburn --fort 6", "compare old.txt new.txt --fort 7 --hp 20")
@click.argument("first", metavar="FILE|NAME", shell_complete=_SOURCES)
@click.argument("second", metavar="FILE|NAME", shell_complete=_SOURCES)
@_saves
@_exposure
@_toxin
@_setting
def compare(first: str, second: str, dc: int | None, by: str | None, **options: Any) -> None:
    """Two afflictions, or two toxins, side by side."""
    packs = _read([first]), _read([second])
    one, other = map(_harm, packs)
    victim = _victim(*packs, **options)
    pair = odds_design.compare(one, other, dc=dc, by=by, **victim)
    _answer({"compared": pair}, lambda: odds_charts.show_comparison(pair), victim, one, other)


@command(SECTION, "dc-for rattler --chance 25% --stage 3 --fort 7")
@arguments.source
@click.option("--chance", type=_Percent(), required=True, help="The chance wanted of reaching the stage.")
@_stage
@_saves
@_setting
def dc_for(source: tuple[str, ...], chance: float, stage: int | None, **options: Any) -> None:
    """The DC that gives a wanted chance of reaching a stage."""
    pack = _read(source)
    harm, victim = _harm(pack), _victim(pack, **options)
    fit = odds_design.dc_for(harm, chance, stage=stage, **victim)
    _answer(fit, lambda: odds_charts.show_fit(fit), victim, harm)


@command(SECTION, "safe-stay A3 --fort 9", "safe-stay R3 --fort 10 --stage 1 --risk 50%", name="safe-stay")
@click.argument("zone", nargs=-1, required=True, shell_complete=_ZONES)
@click.option("--risk", type=_Percent(), default="25%", help="The most chance of reaching the stage. Default: 25%.")
@_stage
@_saves
@_setting
def stay_safely(zone: tuple[str, ...], risk: float, stage: int | None, **options: Any) -> None:
    """How long a creature can stay in a zone at a given risk."""
    name, victim = " ".join(zone), _victim(**options)
    safe = safe_stay(name, risk=risk, stage=stage, **victim)
    _answer(safe, lambda: odds_charts.show_safe_stay(safe), victim, *library_of(victim).zone(name))


def safe_stay_note(creatures: Sequence[str], zone: str) -> str | None:
    """A line for `enter`, which has already happened and must not fail for want of it."""
    with suppress(MaladyError):
        if stays := odds_design.safe_stays(campaign(), creatures, zone):
            first = next(iter(stays.values()))
            times = "; ".join(f"{name} {figures.stay(safe)}" for name, safe in stays.items())
            return f"Safe stay from healthy (up to {first.risk:.0%} to reach stage {first.stage}): {times}."
    return None
