"""How imported entries find their places in a compendium.

A shared name never makes one entry a version of another. An entry is replaced only if the user asked for that, or if
the file that it came from has changed and nobody has edited it since. Anything else is kept beside it.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count, product
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from malady import data
from malady.model import limits
from malady.model.affliction import Affliction
from malady.model.condition_rule import ConditionRule
from malady.model.names import fold
from malady.model.pack import Entry, Pack
from malady.store.compendium import Receipt, Shelving, Slot, slot_of, substance
from malady.views.outlines import kind_of

Change = Literal["added", "updated", "unchanged", "kept"]
"""`kept` means that what was read is not stored, because the compendium's own version differs and stays."""
Family = tuple[str, str]
"""A kind and a name as written. Only entries of one family can be versions of each other."""


@dataclass
class Arrival:
    """One entry being imported, and what became of it."""

    file: str | None
    """None for a paste."""
    read: Entry
    substance: str = field(init=False)
    stored: Entry = field(init=False)
    change: Change = field(init=False)
    beside: Entry | None = None
    """The different entry that has its name."""

    def __post_init__(self) -> None:
        self.substance = substance(self.read)


def take_in(shelving: Shelving, packs: Sequence[tuple[str | None, Pack]], *, overwrite: bool) -> list[Arrival]:
    """Shelve what each file or paste holds. Zones go last, so that each follows its affliction to its stored name."""
    intake = _Intake(shelving, {file for file, _ in packs if file}, overwrite)
    arrivals = [Arrival(file, entry) for file, pack in packs for entry in replace(pack, zones=()).entries]
    intake.place(arrivals)
    names = {(each.file, each.read.key): each.stored.name for each in arrivals if isinstance(each.read, Affliction)}
    zones = [
        Arrival(file, replace(zone, affliction=names.get((file, fold(zone.affliction)), zone.affliction)))
        for file, pack in packs
        for zone in pack.zones
    ]
    intake.place(zones)
    return arrivals + zones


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
            self._place_family(self._families[family], namesakes)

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
        if holder and isinstance(entry, ConditionRule):
            # Stages name a condition, so there can be only one of a name.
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
