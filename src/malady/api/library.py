"""Everything that can be looked up by name: a campaign's own entries over the built-in ones, and its rules."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from malady import data
from malady.model.affliction import Affliction
from malady.model.condition_rule import ConditionRule
from malady.model.costs import Costs
from malady.model.errors import AmbiguousNameError, InvalidInputError, UnknownNameError
from malady.model.house_rules import HouseRules, spelt
from malady.model.names import find, fold, term
from malady.model.pack import Entry, Pack
from malady.model.toxin import Potion, Toxin
from malady.model.zone import Zone
from malady.rules import alchemy
from malady.rules.scene import Rulebook
from malady.store.compendium import Shelved
from malady.views.outlines import KINDS, kind_of, outline

T = TypeVar("T")
Harm = Affliction | Toxin
_HINT = "Look in the compendium, or import it."


def rulebook(rules: HouseRules, conditions: Iterable[ConditionRule] = ()) -> Rulebook:
    return Rulebook(rules=rules, conditions=data.conditions() | {term(rule.name): rule for rule in conditions})


class Library:
    """A compendium and the rules to read it by. `Library()` is the built-in one."""

    def __init__(
        self, own: Pack | None = None, rules: HouseRules | None = None, conditions: Iterable[ConditionRule] = ()
    ) -> None:
        self.own = own or Pack()
        self.own_conditions = tuple(conditions)
        self.book = rulebook(rules or HouseRules(), self.own_conditions)

    def with_rules(self, changes: Mapping[str, object]) -> "Library":
        """The same entries under changed house rules. The key `preset` applies a preset."""
        return Library(self.own, self.book.rules.changed(changes), self.own_conditions)

    def including(self, unsaved: Pack) -> "Library":
        """As it would be with these entries in it, for odds that look entries up by name."""
        own = Pack.of([*self.own.entries, *unsaved.entries], costs=self.own.costs)
        return Library(own, self.book.rules, [*self.own_conditions, *unsaved.conditions])

    @cached_property
    def _harms(self) -> dict[str, Affliction | Toxin | Potion]:
        """An entry of the campaign's takes the name; a built-in one that plays differently stays reachable."""
        mine: list[Affliction | Toxin | Potion] = [*self.own.afflictions, *self.own.toxins, *self.own.potions]
        by_key = {entry.key: entry for entry in mine}
        built_in: list[Harm] = [*data.compendium().afflictions, *data.compendium().toxins]
        kept = [
            replace(entry, name=f"{entry.name} (built-in)") if entry.key in by_key else entry
            for entry in built_in
            if entry.key not in by_key or _numbers(entry) != _numbers(by_key[entry.key])
        ]
        return {entry.name: entry for entry in (*kept, *mine)}

    @cached_property
    def _zones(self) -> dict[str, Zone]:
        by_key = {zone.key: zone for zone in (*data.compendium().zones, *self.own.zones)}
        return {zone.name: zone for zone in by_key.values()}

    def entries(self) -> list[Shelved]:
        """Every affliction, toxin, potion and zone."""
        return [*self._harms.values(), *self._zones.values()]

    def zones(self) -> list[Zone]:
        return list(self._zones.values())

    def owns(self, entry: Entry) -> bool:
        """Whether an entry is the campaign's own, rather than built in."""
        return entry in self.own.entries or entry in self.own_conditions

    @property
    def condition_names(self) -> list[str]:
        """The campaign's own conditions, which a reader would not otherwise know."""
        return [rule.name for rule in self.own_conditions]

    def shared(self) -> Pack:
        """All that is the campaign's own, as a pack that another campaign can import."""
        rules = self.book.rules
        preset = {} if rules.preset == "default" else {"preset": rules.preset}
        usual = HouseRules().changed(preset).settings()
        changed = preset | {key: spelt(value) for key, value in rules.settings().items() if value != usual[key]}
        return replace(self.own, conditions=self.own_conditions, rules=changed)

    def search(self, words: str = "", *, kind: str | None = None, warned: bool = False) -> list[Entry]:
        """The entries that hold every word: in their name first, then anywhere. Conditions come only by `kind`."""
        wanted = fold(words).split()
        entries: list[Entry] = [*(self.book.conditions.values() if kind == "condition" else self.entries())]
        found = [
            entry
            for entry in entries
            if kind in (None, kind_of(entry))
            and (not warned or (isinstance(entry, Harm) and entry.warnings))
            and (not wanted or _holds(fold(_text(entry)), wanted))
        ]
        return sorted(found, key=lambda entry: (not _holds(entry.key, wanted), KINDS.index(kind_of(entry)), entry.key))

    def entry(self, name: str) -> Entry:
        """Any entry, or a condition named in full."""
        options: dict[str, Entry] = {**self._zones, **self._harms}
        if fold(name) not in map(fold, options) and (rule := self.book.conditions.get(term(name))):
            return rule
        return _find(name, options, "entry")

    def harm(self, name: str) -> Harm:
        """An affliction or a toxin; a potion is the toxin that drinking it amounts to."""
        found = _find(name, self._harms, "affliction")
        return alchemy.as_toxin(found) if isinstance(found, Potion) else found

    def potion(self, name: str) -> Potion:
        potions = {potion.name: potion for potion in self.own.potions}
        return find(name, potions, "potion", "Save a recipe first; or for a toxin, use expose.")

    def zone(self, name: str) -> tuple[Zone, Affliction]:
        zone = _find(name, self._zones, "zone", hint="")
        affliction = next((harm for harm in self._harms.values() if harm.key == fold(zone.affliction)), None)
        if not isinstance(affliction, Affliction):
            raise InvalidInputError(
                f"Zone {zone.name} needs a staged affliction called {zone.affliction}, and there would be none. "
                "Define that affliction, or change or forget the zone."
            )
        return zone, affliction

    def cost(self, toxin: Entry | str) -> alchemy.Cost:
        """A toxin's points, part by part."""
        found = self.harm(toxin) if isinstance(toxin, str) else toxin
        if not isinstance(found, Toxin):
            raise InvalidInputError(f"Only toxins have a point cost, and {found.name} is not one. Name a toxin.")
        return alchemy.cost(found, self.own.costs or Costs(), data.costs())

    def brew(self, potion: Potion) -> alchemy.Brew:
        """A potion's TN, and what its toxicity buys."""
        return alchemy.brew(potion, self.own.costs or Costs(), data.costs())


def _find(name: str, options: Mapping[str, T], what: str, hint: str = _HINT) -> T:
    try:
        return find(name, options, what, hint)
    except UnknownNameError:
        explanation = None
        with suppress(UnknownNameError, AmbiguousNameError):
            explanation = find(name, data.unwritten(), what)
        if explanation:
            raise UnknownNameError(explanation) from None
        raise


def _numbers(entry: Shelved) -> object:
    """What the engine acts on, without the words around it."""
    if isinstance(entry, Affliction):
        stages = tuple(replace(stage, note=None) for stage in entry.stages)
        entry = replace(entry, stages=stages, riders=(), owner=None, warnings=(), pathfinder=False)
    return replace(entry, name="-", description=None, source=None)


def _holds(text: str, words: list[str]) -> bool:
    return all(word in text for word in words)


def _text(entry: Entry) -> str:
    parts: list[object] = [entry.name, kind_of(entry), outline(entry), entry.description, entry.source]
    if isinstance(entry, Affliction):
        parts += [
            entry.owner,
            *(part for stage in entry.track for part in (*stage.conditions, *stage.damage, stage.note)),
        ]
    return " ".join(str(part) for part in parts if part)
