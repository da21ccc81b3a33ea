"""What a table is shown: what its game offers, and whatever of another game's it has come to use."""

from collections.abc import Iterable

from msgspec.structs import replace

from malady.data import games
from malady.model.affliction import Affliction
from malady.model.feature import Feature
from malady.model.game import Offer
from malady.model.house_rules import RULE_HELP, HouseRules
from malady.model.pack import Entry
from malady.rules.state.creature import Creature
from malady.rules.state.ongoing import Dose, FromHarm
from malady.views.entries.outlines import kind_of


def offer(rules: HouseRules, used: Iterable[Entry], kinds: Iterable[str] = ()) -> Offer:
    """`used` are the campaign's own entries or what is on its board, and `kinds` those of any that were not read."""
    game, used = games.named(rules.preset), [*used]
    offered = game.offers
    for kind in sorted({*map(kind_of, used), *kinds} - {*offered.kinds}):
        offered |= next(other.offers for other in games.every().values() if kind in other.offers.kinds)
    if not game.pathfinder and any(isinstance(entry, Affliction) and entry.is_channeled for entry in used):
        offered |= Offer(statistics=("channeling",))
    if any(isinstance(entry, Feature) for entry in used):
        offered |= Offer(statistics=("features",))
    house_rules = {*offered.house_rules, *games.departures(rules), "player_actions"} - {
        "disadvantage_steps",
        "forgotten",
    }
    if rules.disadvantage == "penalty":
        house_rules.add("disadvantage_steps")
    return replace(offered, house_rules=tuple(key for key in RULE_HELP if key in house_rules))


def on_the_board(creatures: Iterable[Creature]) -> list[Entry]:
    """The afflictions and toxins that anyone is suffering from."""
    found: list[Entry] = []
    for creature in creatures:
        found += creature.threats()
        found += [each.toxin for each in creature.caused() if isinstance(each, Dose | FromHarm) and each.toxin]
    return found
