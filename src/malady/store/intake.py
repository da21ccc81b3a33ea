"""How imported entries find their places in a compendium.

A shared name never makes one entry a version of another. An entry is replaced only if the user asked for that, or if
the file that it came from has changed and nobody has edited it since. Anything else is kept beside it.
A player's character is the exception: it is updated from any file or paste.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, product
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from malady import data
from malady.model import limits
from malady.model.affliction import Affliction
from malady.model.condition_rule import ConditionRule
from malady.model.feature import Feature
from malady.model.names import fold
from malady.model.pack import Entry, Pack, is_character
from malady.model.sheet import Sheet, Venom
from malady.model.zone import Zone
from malady.store.compendium import Receipt, Shelving, Slot, slot_of, substance
from malady.views.outlines import kind_of

Change = Literal["added", "updated", "unchanged", "kept"]
"""`kept` means that what was read is not stored, because the compendium's own version differs and stays."""
Family = tuple[str, str]
"""A kind and a name as written. Only entries of one family can be versions of each other."""
_AT_A_LEVEL = re.compile(r"(?i)(?<=\S) \(level [0-9]+\)$")


@dataclass
class Arrival:
    """One entry being imported, and what became of it."""

    file: str | None
    """None for a paste."""
    read: Entry
    origin: int = 0
    """Which of the import's files or pastes it came from."""
    substance: str = field(init=False)
    stored: Entry = field(init=False)
    change: Change = field(init=False)
    beside: Entry | None = None
    """The different entry that has its name."""
    earlier: Entry | None = None
    """For a character, the sheet that the compendium had for it until now."""

    def __post_init__(self) -> None:
        self.substance = substance(self.read)


def take_in(shelving: Shelving, packs: Sequence[tuple[str | None, Pack]], *, overwrite: bool) -> list[Arrival]:
    """Shelve what each file or paste holds. Zones and creatures go last, to follow afflictions to their new names."""
    intake = _Intake(shelving, {file for file, _ in packs if file}, overwrite)
    arrivals = [
        Arrival(file, entry, origin)
        for origin, (file, pack) in enumerate(packs)
        for entry in replace(pack, zones=(), creatures=()).entries
    ]
    intake.place(arrivals)
    harms = _StoredHarms(arrivals)
    followers: list[Arrival] = []
    for origin, (file, pack) in enumerate(packs):
        followers += [Arrival(file, harms.followed_by_zone(zone, origin), origin) for zone in pack.zones]
        followers += [Arrival(file, harms.followed_by(sheet, origin), origin) for sheet in _named(pack.creatures)]
    characters = _latest([each for each in followers if is_character(each.read)])
    others = [each for each in followers if not is_character(each.read)]
    intake.place(others)
    for character in characters:
        intake.place_character(character)
    return arrivals + others + characters


class _StoredHarms:
    """The names under which an import's afflictions, toxins and potions were stored."""

    def __init__(self, arrivals: Sequence[Arrival]) -> None:
        self._named: dict[str, list[Arrival]] = defaultdict(list)
        for arrival in arrivals:
            if slot_of(arrival.read).shelf == "harms":
                self._named[arrival.read.key].append(arrival)

    def followed_by_zone(self, zone: Zone, origin: int) -> Zone:
        named = self._named[fold(zone.affliction)]
        own = [each for each in named if each.origin == origin and isinstance(each.read, Affliction)]
        return replace(zone, affliction=own[-1].stored.name) if own else zone

    def followed_by(self, sheet: Sheet, origin: int) -> Sheet:
        return replace(sheet, carries=tuple(self._venom(venom, sheet, origin) for venom in sheet.carries))

    def _venom(self, venom: Venom, sheet: Sheet, origin: int) -> Venom:
        if not (named := self._named[fold(venom.name)]):
            return venom
        meant = max(named, key=lambda each: (each.origin == origin, fitness(each.read, venom, sheet)))
        # A DC that only told namesakes apart would hide a later correction of the affliction's own.
        is_redundant = len(named) > 1 and isinstance(meant.read, Affliction) and venom.dc == meant.read.dc
        return replace(venom, name=meant.stored.name, dc=None if is_redundant else venom.dc)


def fitness(harm: Entry, venom: Venom, sheet: Sheet) -> tuple[bool, ...]:
    """How well one of several namesakes fits as the venom that a sheet carries. The greatest is meant."""
    if not isinstance(harm, Affliction):
        return ()
    return fold(harm.owner or "") == sheet.key, harm.dc == venom.dc, harm.level == sheet.level


def _named(sheets: Sequence[Sheet]) -> Iterator[Sheet]:
    """Each character under a name that lasts and is its own.

    A pregenerated one loses the "(Level 3)" after its name. Those who share a name and have no ancestry or
    class, as rows of a roster may, are different people, so each is given a number.
    """
    sheets = [replace(each, name=_AT_A_LEVEL.sub("", each.name)) if each.character else each for each in sheets]
    keys = Counter(sheet.key for sheet in sheets if sheet.character and not sheet.description)
    numbers: dict[str, count[int]] = defaultdict(lambda: count(1))
    for sheet in sheets:
        if sheet.character and keys[sheet.key] > 1:
            names = (f"{sheet.name[: limits.NAME_LENGTH - 6]} {number}" for number in numbers[sheet.key])
            yield replace(sheet, name=next(name for name in names if fold(name) not in keys))
        else:
            yield sheet


def _latest(characters: list[Arrival]) -> list[Arrival]:
    """A folder often holds a character at several levels. Only the highest is taken."""
    latest: dict[tuple[str, str | None], tuple[int, Arrival]] = {}
    for arrival in characters:
        sheet = arrival.read
        assert isinstance(sheet, Sheet)
        who = (sheet.key, sheet.description)
        if who not in latest or sheet.level >= latest[who][0]:
            latest[who] = sheet.level, arrival
    return [arrival for _, arrival in latest.values()]


class _Intake:
    def __init__(self, shelving: Shelving, files: set[str], overwrite: bool) -> None:
        self._entries, self._receipts = shelving.entries, shelving.receipts
        self._files, self._overwrite = files, overwrite
        self._built_in = {slot_of(entry): entry for entry in data.compendium().entries}
        self._suffixes: dict[tuple[str, str], count[int]] = defaultdict(lambda: count(2))
        self._claimed: set[Slot] = set()
        """Those that stand for something in this import, which nothing else in it may replace."""
        self._families: dict[Family, list[Slot]] = defaultdict(list)
        for slot, entry in self._entries.items():
            receipt = self._receipts.get(slot)
            for key in {slot.key, receipt.written if receipt else slot.key}:
                self._families[kind_of(entry), key].append(slot)

    def place(self, arrivals: list[Arrival]) -> None:
        families: dict[Family, list[Arrival]] = defaultdict(list)
        for arrival in arrivals:
            families[kind_of(arrival.read), slot_of(arrival.read).key].append(arrival)
        for family, namesakes in families.items():
            slots = [slot for slot in self._families[family] if not is_character(self._entries[slot])]
            self._place_family(slots, namesakes)

    def place_character(self, arrival: Arrival) -> None:
        """A character is known by its name, ancestry and class, since each level comes as a new download."""
        sheet = arrival.read
        known = {
            slot: self._entries[slot] for slot in self._families["creature", sheet.key] if slot not in self._claimed
        }
        builds = {slot: fold(each.description or "") for slot, each in known.items() if is_character(each)}
        build = fold(sheet.description or "")
        same = [slot for slot, each in builds.items() if each == build]
        same += [slot for slot, each in builds.items() if self._overwrite or not (each and build)]
        if not same:
            self._add(arrival, tagged=False)
            return
        slot = same[0]
        arrival.earlier, receipt = self._entries[slot], self._receipts.get(slot)
        if receipt and receipt.edited_from and not self._overwrite and substance(arrival.earlier) != arrival.substance:
            self._settle(arrival, slot, "kept")
        else:
            self._store(arrival, slot)

    def _place_family(self, slots: list[Slot], namesakes: list[Arrival]) -> None:
        """The plain name goes to an item's own version, or else to the commonest. If that is a tie, to none."""
        votes = Counter(arrival.substance for arrival in namesakes)
        waiting = sorted(namesakes, key=lambda arrival: (bool(_owner(arrival.read)), -votes[arrival.substance]))
        top = [number for _, number in votes.most_common(2)]
        tied = bool(_owner(waiting[0].read)) and top[1:] == top[:1]
        twins = {substance(self._entries[slot]): slot for slot in reversed(slots)}
        if self._overwrite and (target := self._namesake(waiting[0].read, slots)):
            self._replace(waiting.pop(0), target, twins)
        for arrival in self._settle_unchanged(waiting, slots):
            earlier = self._earlier(arrival, slots)
            if earlier and self._may_update(earlier):
                self._replace(arrival, earlier, twins)
                continue
            if arrival.substance in twins:
                self._share(arrival, twins[arrival.substance])
            else:
                self._add(arrival, tagged=tied)
                if arrival.change == "added":
                    twins[arrival.substance] = slot_of(arrival.stored)
            if earlier and earlier != slot_of(arrival.stored):
                self._disown(earlier, arrival)

    def _namesake(self, entry: Entry, slots: list[Slot]) -> Slot | None:
        """What `overwrite` replaces. It has the same kind, so its name may have had the kind added."""
        own = slot_of(entry)
        return next((slot for slot in (own, Slot(own.shelf, f"{own.key} ({kind_of(entry)})")) if slot in slots), None)

    def _settle_unchanged(self, arrivals: list[Arrival], slots: list[Slot]) -> list[Arrival]:
        """Settle what each file still has as it was, so that none is taken for a new version, and return the rest."""
        as_stored: dict[tuple[str | None, str], Slot] = {}
        as_imported: dict[tuple[str | None, str], Slot] = {}
        for slot in slots:
            if receipt := self._receipts.get(slot):
                as_stored |= dict.fromkeys(product(receipt.files, [substance(self._entries[slot])]), slot)
                if receipt.edited_from and not self._overwrite:
                    as_imported |= dict.fromkeys(product(receipt.files, [receipt.edited_from]), slot)
        rest = []
        for arrival in arrivals:
            if same := as_stored.get((arrival.file, arrival.substance)):
                receipt = self._receipts[same]
                if receipt.edited_from or receipt.files[0] != arrival.file or same in self._claimed:
                    self._settle(arrival, same, "unchanged")
                else:
                    self._store(arrival, same)  # Its page or its warnings may have changed.
            elif edited := as_imported.get((arrival.file, arrival.substance)):
                self._settle(arrival, edited, "kept")
            else:
                rest.append(arrival)
        return rest

    def _earlier(self, arrival: Arrival, slots: list[Slot]) -> Slot | None:
        """The entry that the same file gave last time, for the same creature if there is a choice."""
        written = slot_of(arrival.read).key
        receipts = ((slot, self._receipts.get(slot)) for slot in slots if slot not in self._claimed)
        free = [slot for slot, had in receipts if had and had.written == written and arrival.file in had.files]
        free.sort(key=lambda slot: (_owner(self._entries[slot]) != _owner(arrival.read), not self._may_update(slot)))
        return free[0] if free else None

    def _may_update(self, slot: Slot) -> bool:
        """An entry is not updated if it was edited by hand, or if a file outside this import holds it too."""
        receipt = self._receipts[slot]
        return not receipt.edited_from and not any(
            file not in self._files and Path(file).exists() for file in receipt.files
        )

    def _disown(self, slot: Slot, arrival: Arrival) -> None:
        receipt = self._receipts[slot]
        self._receipts[slot] = replace(receipt, files=tuple(file for file in receipt.files if file != arrival.file))

    def _share(self, arrival: Arrival, slot: Slot) -> None:
        """One copy serves. An entry that was written or pasted stays the user's, and no file comes to own it."""
        receipt = self._receipts.get(slot)
        if arrival.file and receipt and receipt.files and arrival.file not in receipt.files:
            self._receipts[slot] = replace(receipt, files=(*receipt.files, arrival.file))
        self._settle(arrival, slot, "unchanged")

    def _add(self, arrival: Arrival, *, tagged: bool) -> None:
        entry, slot = arrival.read, slot_of(arrival.read)
        built_in = self._built_in.get(slot)
        holder = self._entries.get(slot) or (None if isinstance(built_in, type(entry)) else built_in)
        if holder and isinstance(entry, ConditionRule | Feature):
            # Stages name a condition and sheets name a feature, so there can be only one of a name.
            self._settle(arrival, slot, "kept")
            return
        arrival.beside = holder
        if holder and type(holder) is not type(entry):
            entry = self._renamed(entry, kind_of(entry))
        elif holder or tagged:
            entry = self._renamed(entry, _owner(entry) or Path(arrival.file or "").stem)
        self._store(arrival, slot_of(entry), entry.name)

    def _renamed(self, entry: Entry, tag: str) -> Entry:
        room = limits.NAME_LENGTH // 2 - 6
        name, tag = entry.name[:room], "" if fold(tag.replace("-", " ")) == entry.key else tag[:room].strip()
        free = replace(entry, name=f"{name} ({tag})") if tag else entry
        while free is entry or slot_of(free) in self._entries:
            number = next(self._suffixes[name, tag])
            free = replace(entry, name=f"{name} ({tag} {number})" if tag else f"{name} ({number})")
        return free

    def _replace(self, arrival: Arrival, slot: Slot, twins: dict[str, Slot]) -> None:
        if twins.get(old := substance(self._entries[slot])) == slot:
            del twins[old]
        twins.setdefault(arrival.substance, slot)
        self._store(arrival, slot)

    def _store(self, arrival: Arrival, slot: Slot, name: str | None = None) -> None:
        old, written = self._entries.get(slot), slot_of(arrival.read).key
        if old and slot.key != written:
            name = old.name
        entry = self._entries[slot] = replace(arrival.read, name=name or arrival.read.name)
        receipt = self._receipts.get(slot)
        is_same = old is not None and substance(old) == arrival.substance
        if not (is_same and (old == entry or (receipt and not receipt.edited_from))):
            self._receipts[slot] = Receipt(written=written, files=(arrival.file,) if arrival.file else ())
        self._settle(arrival, slot, "added" if old is None else "unchanged" if old == entry else "updated")

    def _settle(self, arrival: Arrival, slot: Slot, change: Change) -> None:
        self._claimed.add(slot)
        arrival.stored, arrival.change = self._entries[slot], change


def _owner(entry: Entry) -> str | None:
    """The creature or hazard that an affliction is printed in. An item that is the affliction does not count."""
    return entry.owner if isinstance(entry, Affliction) and fold(entry.owner or "") != entry.key else None
