"""Commands that bring harm, and the GM's overrides."""

from collections.abc import Sequence
from typing import Any

import click

from malady.cli import app, arguments, terminal
from malady.cli.app import campaign, command
from malady.cli.commands.odds import safe_stay_note
from malady.cli.display.outcomes import report
from malady.rules.afflictions.delivery import WAYS_IN


@command(
    "Afflictions",
    "expose Mira rattler",
    "expose party ashlung --via breathe",
    "expose Mira Tam gravemeat --dc +4 --virulent --hidden",
    "expose party 'venom dart' --by Vex --die 12",
)
@arguments.creatures_then("AFFLICTION", arguments.harm_names)
@arguments.dc("The DC, such as a spell's.")
@click.option("--virulent", is_flag=True, help="Make the affliction virulent for these victims.")
@click.option(
    "--via",
    type=click.Choice(WAYS_IN, case_sensitive=False),
    help="How it gets in. If that is wrong for its type, it has no effect.",
)
@arguments.hidden
@click.option("--willing", is_flag=True, help="It is taken willingly, as a drug is: the initial save fails.")
@arguments.by("CASTER", "Whose Channeling check is the DC, or whose doses are used.")
@click.option("--die", type=int, help="What the caster's d20 showed. Without this, Malady rolls.")
def expose(names: tuple[str, ...], **terms: Any) -> None:
    """Expose creatures to an affliction or a toxin."""
    report(campaign().expose(*arguments.split_last(names, "affliction", arguments.harm_names), **terms))


@command("Afflictions", "bite 'Spider 1' Mira", "bite s2 Mira Tam")
@arguments.creatures
@arguments.hidden
@click.option("--with", "venom", metavar="AFFLICTION", help="Which one, if it carries several.")
def bite(creatures: list[str], venom: str | None, hidden: bool) -> None:
    """Have the first creature bite the others, with its venom."""
    if len(creatures) < 2:
        raise click.UsageError("Name the biter, and then its victim")
    report(campaign().bite(creatures[0], creatures[1:], venom=venom, hidden=hidden))


@command("Afflictions", "coat Tam lockjaw")
@arguments.creatures_then("POISON", arguments.harm_names)
@arguments.dc("The dose's DC.")
@click.option("--for", "lasts", metavar="TIME", help="How long it keeps. Default: until it is used.")
@arguments.giver
def coat(names: Sequence[str], **terms: Any) -> None:
    """Put a dose of an injury poison on a weapon."""
    terms["lasts"], names = arguments.with_unit(terms["lasts"], names)
    report(campaign().coat(*arguments.split_last(names, "poison", arguments.harm_names), **terms))


@command("Afflictions", "strike Tam 'Spider 1'", "strike Tam s2 --miss")
@arguments.creatures
@click.option("--miss", is_flag=True, help="A miss, which keeps the dose.")
@click.option("--fumble", is_flag=True, help="A critical miss, which wastes it.")
@arguments.hidden
def strike(creatures: list[str], miss: bool, fumble: bool, hidden: bool) -> None:
    """Hit the second creature with the first one's coated weapon."""
    if len(creatures) != 2 or (miss and fumble):
        raise click.UsageError("Name the striker and then one victim, with at most one of --miss and --fumble")
    report(
        campaign().strike(creatures[0], creatures[1], "fumble" if fumble else "miss" if miss else "hit", hidden=hidden)
    )


@command("Afflictions", "trigger Mira", "trigger Mira lie")
@arguments.creature
@click.argument("words", nargs=-1)
def trigger(creature: str, words: tuple[str, ...]) -> None:
    """Set off an effect whose trigger only you can judge, or stop one that recurs."""
    report(campaign().trigger(creature, arguments.joined(words)))


@command("Afflictions", "decide Mira yes", "decide Mira fire", "decide Mira no eaten")
@arguments.creature
@click.argument("answer")
@click.argument("words", nargs=-1)
def decide(creature: str, answer: str, words: tuple[str, ...]) -> None:
    """Answer an affliction's question, or make its choice.

    ANSWER is yes, no, or a word from the option. If there are several questions, WORDS picks one.
    """
    report(campaign().decide(creature, answer, arguments.joined(words)))


@command("Afflictions", "noted", "noted Mira rises")
@click.argument("creature", default="all", shell_complete=arguments.completing(arguments.creature_names))
@click.argument("words", nargs=-1)
def noted(creature: str, words: tuple[str, ...]) -> None:
    """Clear the notices that you have dealt with."""
    report(campaign().note(creature, arguments.joined(words)), "Noted.")


@command("Afflictions", "drink Bram charcoal")
@arguments.creatures_then("POTION", arguments.harm_names)
@arguments.hidden
@arguments.giver
def drink(names: tuple[str, ...], hidden: bool, by: str | None) -> None:
    """Drink a potion, which does its good and then attacks with its toxicity."""
    report(campaign().drink(*arguments.split_last(names, "potion", arguments.harm_names), hidden=hidden, by=by))


@command("Afflictions", "enter party R3", "enter Mira A4")
@arguments.creatures_then("ZONE", arguments.zone_names)
@arguments.hidden
def enter(names: tuple[str, ...], hidden: bool) -> None:
    """Move creatures into radiation, bad air or another zone."""
    creatures, zone = arguments.split_last(names, "zone", arguments.zone_names)
    report(campaign().enter(creatures, zone, hidden=hidden))
    if not app.options().json and (note := safe_stay_note(creatures, zone)):
        terminal.say(note, "quiet")


@command("Afflictions", "leave Mira A4", "leave party")
@arguments.creatures_then("[ZONE]", arguments.zone_names)
def leave(names: tuple[str, ...]) -> None:
    """Move creatures out of a zone, or out of every zone."""
    if len(arguments.regrouped(names)) == 1:
        report(campaign().leave(" ".join(names)))
    else:
        report(campaign().leave(*arguments.split_last(names, "zone", arguments.zone_names)))


@command("Afflictions", "stage Mira rattler 2")
@arguments.creature
@click.argument("affliction", shell_complete=arguments.completing(arguments.case_names, arguments.harm_names))
@click.argument("stage", type=int)
@arguments.dc("The affliction's DC from now on.")
@arguments.hidden
def stage(creature: str, affliction: str, stage: int, dc: str | None, hidden: bool) -> None:
    """Put a creature at a stage of an affliction, with no save."""
    report(campaign().set_stage(creature, affliction, stage, dc=dc, hidden=hidden))


@command("Afflictions", "condition Mira sickened 2 --dc 17", "condition party clumsy 1 for 1 minute")
@arguments.creature
@click.argument("condition", metavar="CONDITION [VALUE] [for TIME]", nargs=-1, required=True)
@arguments.dc("For Sickened, the DC to retch against.")
def condition(creature: str, condition: tuple[str, ...], dc: str | None) -> None:
    """Set a condition by hand. A value of 0 clears it."""
    if condition[-1] == "0":
        report(campaign().clear(creature, " ".join(condition[:-1])))
    else:
        report(campaign().set_condition(creature, " ".join(condition), dc=dc))


@command("Afflictions", "toxicity Bram 5", "toxicity Bram --fatigue 0")
@arguments.creature
@click.argument("level", type=int, required=False)
@click.option("--fatigue", type=int, help="Set Fatigue.")
def toxicity(creature: str, level: int | None, fatigue: int | None) -> None:
    """Set toxicity or Fatigue by hand."""
    report(campaign().set_toxicity(creature, level, fatigue=fatigue))


@command("Afflictions", "clear Mira sickened", "clear Tam persistent acid")
@arguments.creature
@click.argument("condition", nargs=-1, required=True)
def clear(creature: str, condition: tuple[str, ...]) -> None:
    """Remove a condition or persistent damage, even a locked one."""
    report(campaign().clear(creature, " ".join(condition)))


@command("Afflictions", "hide Mira gravemeat")
@arguments.creature
@arguments.suffered
def hide(creature: str, affliction: tuple[str, ...]) -> None:
    """Hide an affliction, so that its player sees only symptoms."""
    report(campaign().hide(creature, arguments.joined(affliction)))


@command("Afflictions", "tell Mira", "tell Mira wolf")
@arguments.creature
@click.argument("words", nargs=-1)
@click.option("--name", is_flag=True, help="Tell the affliction's name instead, as a diagnosis does.")
def tell(creature: str, words: tuple[str, ...], name: bool) -> None:
    """Pass a note from a hidden affliction on to its player.

    If there are several notes, WORDS picks one. The affliction's name, DC and stage stay hidden.
    """
    report((campaign().tell_name if name else campaign().tell)(creature, arguments.joined(words)))


@command("Afflictions", "reveal Mira gravemeat", "reveal party")
@arguments.creature
@arguments.suffered
def reveal(creature: str, affliction: tuple[str, ...]) -> None:
    """Let a player see a hidden affliction and roll its checks."""
    report(campaign().reveal(creature, arguments.joined(affliction)))
