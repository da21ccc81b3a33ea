"""What a creature's features do for it. No feature is named here: each is data, in `model/feature.py`."""

from collections.abc import Iterator

from malady.model.affliction import Affliction
from malady.model.defences import meaning
from malady.model.feature import Feature, SaveBenefit
from malady.model.saves import Degree, Save
from malady.rules.checks import Adjustment
from malady.rules.creature import Creature
from malady.rules.scene import Rulebook


def features_of(book: Rulebook, creature: Creature) -> dict[str, Feature]:
    """Its features, by the names that its sheet gives them. One that is not in the table does nothing."""
    return {name: feature for name in creature.sheet.features if (feature := book.find.feature(name))}


def benefits(
    book: Rulebook, creature: Creature, kind: str, save: Save, affliction: Affliction | None
) -> Iterator[tuple[str, SaveBenefit]]:
    """What applies to one kind of check, each with its feature's name."""
    traits = affliction.traits if affliction else ()
    own = {name: feature.saves for name, feature in features_of(book, creature).items()}
    for name, given in (*own.items(), ("its stat block", creature.sheet.benefits)):
        for benefit in given:
            against = not benefit.against or any(trait in traits for trait in benefit.against)
            if against and benefit.save in (None, save) and benefit.only in (None, kind):
                yield name, benefit


def adjustments(
    book: Rulebook, creature: Creature, kind: str, save: Save, affliction: Affliction | None
) -> list[Adjustment]:
    return [
        Adjustment(by=name, of=Degree.named(of), to=Degree.named(to))
        for name, benefit in benefits(book, creature, kind, save, affliction)
        for of, to in benefit.counts_as.items()
    ]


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


def is_immune(book: Rulebook, creature: Creature, word: str) -> bool:
    """Whether it is immune to a trait or a condition."""
    return any(meaning(printed) == word for printed in immunities(book, creature))
