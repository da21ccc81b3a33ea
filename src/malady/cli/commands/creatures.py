"""Commands on creatures."""

import re
from typing import Any, cast

import click

from malady.campaign.stats import Stats, typed_amount, typed_list
from malady.cli import app, arguments, sources
from malady.cli.app import campaign, command
from malady.cli.display.outcomes import report
from malady.model.adjustments import Adjustment

_stat_options = arguments.together(
    click.option("--fort", "--fortitude", type=int, help="Fortitude save."),
    click.option("--reflex", "--ref", type=int, help="Reflex save."),
    click.option("--will", type=int, help="Will save."),
    click.option("--level", "--lvl", type=int, help="Level, for Drained and incapacitation."),
    click.option("--hp", type=int, help="Maximum hit points."),
    click.option("--own-dice/--auto-dice", default=None, help="Wait for real dice, or let Malady roll."),
    click.option("--foe/--hero", default=None, help="A foe dies at 0 HP and never stops the clock."),
    click.option("--con-modifier", type=int, help="Constitution modifier, for Pathfinder's rest."),
    click.option("--channeling", type=int, help="Channeling modifier, which sets the DC of its spells."),
    click.option("--medicine", type=int, help="Medicine modifier, for diagnosis and treatment."),
    click.option("--trait", "traits", multiple=True, metavar="WORD", help="A trait, such as undead or elf."),
    click.option("--feature", "features", multiple=True, metavar="NAME", help="A feat, heritage or class feature."),
    click.option("--immune", multiple=True, metavar="TRAIT", help="A trait, damage type or condition."),
    click.option("--resist", multiple=True, metavar="TYPE:N", help="A resistance."),
    click.option("--con", type=int, help="Constitution, for toxins."),
    click.option("--endurance", metavar="POOL", help="Endurance, for toxins, like 5D+2."),
    click.option("--max-wounds", type=int, help="The wounds at which it is down."),
    click.option("--max-fatigue", type=int, help="The Fatigue at which it collapses."),
    click.option(
        "--venom",
        multiple=True,
        metavar="NAME",
        shell_complete=arguments.completing(arguments.harm_names),
        help="What its bite carries.",
    ),
    arguments.dc("The first venom's DC.", "--venom-dc"),
)


def _stats(given: dict[str, Any]) -> Stats:
    stats = {key: value for key, value in given.items() if value is not None and value != ()}
    for key in stats.keys() & {"immune", "resist", "weak", "traits", "features"}:
        items = [item for value in stats[key] for item in typed_list(value)]
        stats[key] = dict(map(typed_amount, items)) if key in ("resist", "weak") else items
    if "venom" in stats:
        stats["venom"] = [name for name in stats["venom"] if name.lower() != "none"]
    return cast(Stats, stats)


@command(
    "Creatures",
    "add Mira --fort 7 --will 4 --level 3 --hp 30 --own-dice",
    "add Spider --count 3 --foe --hp 16 --venom rattler",
    "add Bram --con 3 --endurance 5D+2",
)
@click.argument("name", required=False)
@click.option(
    "--from",
    "source",
    metavar="FILE|NAME",
    shell_complete=arguments.completing(arguments.sheet_names, arguments.file_names),
    help="Take its sheet from a file or the compendium. Other options override it.",
)
@click.option("--count", type=int, default=1, help="Add this many, numbered.")
@click.option("--elite", is_flag=True, help="Pathfinder's elite adjustment, with --from.")
@click.option(
    "--weak",
    multiple=True,
    is_flag=False,
    flag_value="",
    metavar="[TYPE:N]",
    help="A weakness; or alone, Pathfinder's weak adjustment, with --from.",
)
@_stat_options
def add(name: str | None, source: str | None, count: int, elite: bool, weak: tuple[str, ...], **given: Any) -> None:
    """Add a creature, or several alike.

    Saves are 0 and level is 1 unless given, and Malady rolls for it. With --from, the name may be left out: a monster
    joins as a foe with what it carries, and a character as a hero with their own dice.
    """
    if elite and "" in weak:
        raise click.UsageError("A monster cannot be both elite and weak. Choose one")
    adjustment: Adjustment | None = "elite" if elite else "weak" if "" in weak else None
    stats = _stats(given | {"weak": tuple(filter(None, weak))})
    sheet = sources.read_source(["-"], app.library()) if source == "-" else source
    report(campaign().add(name, source=sheet, adjustment=adjustment, count=count, **stats))


@command("Creatures", "edit Mira --level 4 --hp 38 --fort 8", "edit party --auto-dice", "edit Tam --immune none")
@arguments.creatures
@click.option("--name", help="A new name.")
@click.option("--weak", multiple=True, metavar="TYPE:N", help="A weakness.")
@_stat_options
def edit(creatures: list[str], name: str | None, **given: Any) -> None:
    """Change a creature's stats, or who rolls its dice.

    Only what you give changes. A list, such as --immune, is replaced whole; give "none" to empty it.
    """
    report(campaign().edit(creatures, name=name, **_stats(given)))


@command("Creatures", "remove Tam", "remove dead")
@arguments.creatures
def remove(creatures: list[str]) -> None:
    """Take creatures out of the campaign."""
    report(campaign().remove(creatures))


@command("Creatures", "damage Mira 7", "damage party 2d6 fire", "damage Tam 1d4 persistent bleed", signed=True)
@arguments.creature
@click.argument("amount", metavar="AMOUNT [TYPE]", nargs=-1, required=True)
@click.option("--critical", is_flag=True, help="A critical hit, which counts twice for Dying.")
def damage(creature: str, amount: tuple[str, ...], critical: bool) -> None:
    """Deal damage, or start persistent damage."""
    report(campaign().damage(creature, " ".join(amount), critical=critical))


@command("Creatures", "wound Bram", "wound Bram 2")
@arguments.creature
@click.argument("count", type=int, default=1)
def wound(creature: str, count: int) -> None:
    """Give ordinary wounds, under the toxin rules."""
    report(campaign().wound(creature, count))


@command("Creatures", "overtype Mira 5", "overtype Mira 5 acid")
@arguments.creature
@click.argument("amount", type=int)
@click.argument("which", metavar="[TYPE|AFFLICTION]", required=False)
def overtype(creature: str, amount: int, which: str | None) -> None:
    """Replace the damage just rolled with what real dice showed."""
    report(campaign().overtype(creature, amount, which))


@command("Creatures", "heal Mira 12", "heal party --hp 2d8+4", "heal Bram --toxicity 3 --wounds 1")
@arguments.creatures
@click.option("--hp", metavar="N", help="Hit points, or dice. They may also follow the name.")
@click.option("--toxicity", type=int, default=0, help="Points of toxicity. Each one left over removes 2 Fatigue.")
@click.option("--wounds", type=int, default=0, help="Wounds to heal, once toxicity is low enough.")
@click.option("--force", is_flag=True, help="Heal hit points even if an affliction blocks healing.")
def heal(creatures: list[str], hp: str | None, toxicity: int, wounds: int, force: bool) -> None:
    """Heal hit points, toxicity or wounds."""
    if hp is None and len(creatures) > 1 and re.fullmatch(r"\W?[0-9]*d?[0-9][-+−0-9d]*", creatures[-1]):
        *creatures, hp = creatures
    report(campaign().heal(creatures, hp=hp or 0, toxicity=toxicity, wounds=wounds, force=force))


@command("Creatures", "kill 'Spider 2'")
@arguments.creatures
def kill(creatures: list[str]) -> None:
    """Kill creatures. Nothing more happens to the dead."""
    report(campaign().kill(creatures))


@command("Creatures", "revive Mira --hp 10")
@arguments.creature
@click.option("--hp", type=int, default=1, show_default=True, help="It comes back with at least this many hit points.")
def revive(creature: str, hp: int) -> None:
    """Bring a creature back to life. Its afflictions resume."""
    report(campaign().revive(creature, hp=hp))
