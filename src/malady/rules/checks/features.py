"""What a creature's features do for it. No feature is named here: each is data, in `model/feature.py`."""

from collections.abc import Iterator, Sequence

from malady.model.affliction import Affliction
from malady.model.defences import covers, meaning
from malady.model.feature import Feature, SaveBenefit
from malady.model.harm import Damage
from malady.model.names import listed
from malady.model.saves import Degree, Save
from malady.rules.checks.check import Adjustment
from malady.rules.state.creature import Creature
from malady.rules.state.scene import Rulebook


def features_of(book: Rulebook, creature: Creature) -> dict[str, Feature]:
    """Its features, by the names that its sheet gives them. One that is not in the table does nothing."""
    return named(book, creature.sheet.features)


def named(book: Rulebook, names: tuple[str, ...]) -> dict[str, Feature]:
    own = {name: feature for name in names if (feature := book.find.feature(name))}
    joint = [name for feature in own.values() for other, name in feature.together.items() if other in own]
    return own | {name: feature for name in joint if (feature := book.find.feature(name))}


def benefits(
    book: Rulebook, creature: Creature, kind: str, save: Save, affliction: Affliction | None
) -> Iterator[tuple[str, SaveBenefit]]:
    """What applies to one kind of check, each with its feature's name.

    For retching, the affliction is the one that sickened the creature. With none known, any could have.
    """
    keywords = affliction.keywords if affliction else frozenset()
    own = [(name, benefit) for name, feature in features_of(book, creature).items() for benefit in feature.saves]
    for name, benefit in (*own, *((each.source or "its stat block", each) for each in creature.sheet.benefits)):
        if kind == "retch" and benefit.against:
            against = benefit.only == "retch" and (affliction is None or benefit.is_against(keywords))
        else:
            against = benefit.is_against(keywords)
        if against and benefit.save in (None, save) and benefit.only in (None, kind):
            yield name, benefit


def adjustments(found: Sequence[tuple[str, SaveBenefit]]) -> list[Adjustment]:
    """The degrees that a save's benefits count as others."""
    changes = []
    for name, benefit in found:
        others = (other for by, other in found if by != name)
        is_repeated = benefit.if_repeated and any(
            benefit.counts_as.items() <= each.counts_as.items() for each in others
        )
        counts_as = benefit.counts_as | benefit.if_repeated if is_repeated else benefit.counts_as
        changes += [Adjustment(by=name, of=Degree.named(of), to=Degree.named(to)) for of, to in counts_as.items()]
    return changes


def assumptions(book: Rulebook, creature: Creature, source: Affliction | None) -> tuple[str, ...]:
    """What a save to retch takes for granted when the source of the sickness is not known."""
    return tuple(
        f"{name} is included, assuming that the cause was {listed(benefit.against, 'or')}. If not, ignore that bonus."
        for name, benefit in benefits(book, creature, "retch", "fortitude", None)
        if benefit.against and source is None
    )


def flat_dc(book: Rulebook, creature: Creature, damage_type: str) -> int:
    """The DC of the flat check that ends persistent damage. Of several features, the best counts."""
    own = features_of(book, creature).values()
    change = min((feature.flat_dc[damage_type] for feature in own if damage_type in feature.flat_dc), default=0)
    return max(book.rules.flat_dc + change, 1)


def rest_healing(book: Rulebook, creature: Creature, usual: int) -> tuple[int, str]:
    """What a night's rest heals for each level, and the features that add to it. Two doublings make a tripling."""
    own = {name: each for name, each in features_of(book, creature).items() if each.rest_healing > 1 or each.rest_hp}
    return usual + sum(usual * (each.rest_healing - 1) + each.rest_hp for each in own.values()), listed(own)


def recovery(book: Rulebook, creature: Creature, affliction: Affliction) -> tuple[int, str | None]:
    """The further stages that a successful interval save takes off, and the feature that does it. The best counts."""
    found = benefits(book, creature, "interval", affliction.save, affliction)
    return max(((benefit.recovery, name) for name, benefit in found if benefit.recovery), default=(0, None))


def immunities(book: Rulebook, creature: Creature) -> tuple[str, ...]:
    """Its immunities as printed, its features' included."""
    sheet = creature.sheet
    if not sheet.features:
        return sheet.immune
    return (*sheet.immune, *(word for feature in features_of(book, creature).values() for word in feature.immune))


def is_unharmed(book: Rulebook, creature: Creature, damage: Damage) -> bool:
    spared = (type for feature in features_of(book, creature).values() for type in feature.unharmed_by)
    return any(covers(printed, damage) for printed in (*immunities(book, creature), *spared))


def is_immune(book: Rulebook, creature: Creature, word: str) -> bool:
    """Whether it is immune to a trait, a condition, or an affliction by its name."""
    return any(meaning(printed) == word for printed in immunities(book, creature))
