"""A campaign's own entries, and how a newly read one finds its place among them."""

from collections import Counter
from hashlib import blake2b
from itertools import count
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import asdict, replace

from malady.model import limits
from malady.model.affliction import Affliction
from malady.model.costs import Costs
from malady.model.definition import Record
from malady.model.names import fold
from malady.model.notation import to_text
from malady.model.pack import Pack
from malady.model.toxin import Potion, Toxin
from malady.model.zone import Zone

Shelved = Affliction | Toxin | Potion | Zone
Change = Literal["added", "updated", "unchanged"]
PASTED = "pasted"

_LABELS = ("name", "description", "source", "warnings", "owner", "pathfinder")


class Receipt(Record, frozen=True, kw_only=True):
    """Where an entry was imported from, so that importing it again updates it."""

    file: str
    place: str
    """Its name and owner as written, and which of that name it was in the file."""
    written: str
    digest: str
    """Of the entry as it was read. While the source is unchanged, corrections made since are kept."""


class Compendium(Record, frozen=True, kw_only=True):
    pack: Pack = msgspec.field(default_factory=Pack)
    receipts: dict[str, Receipt] = {}
    """By the entry's key."""


def _digest(value: object) -> str:
    return blake2b(msgspec.json.encode(value, enc_hook=to_text), digest_size=12).hexdigest()


def mechanics(entry: Shelved) -> str:
    """Equal for two entries that play the same, whatever they are called."""
    return _digest({field: value for field, value in asdict(entry).items() if field not in _LABELS})


class Shelving:
    """A compendium being changed. Afflictions, toxins and potions share one set of names; zones have their own."""

    def __init__(self, compendium: Compendium) -> None:
        pack = compendium.pack
        harms: tuple[Shelved, ...] = (*pack.afflictions, *pack.toxins, *pack.potions)
        self.entries = {entry.key: entry for entry in harms}
        self.zones = {zone.key: zone for zone in pack.zones}
        self.costs = pack.costs
        self.receipts = dict(compendium.receipts)
        self._by_origin = {(receipt.file, receipt.place): key for key, receipt in self.receipts.items()}
        self._twins = {(self._written(key), mechanics(entry)): key for key, entry in self.entries.items()}
        self._seen: Counter[tuple[str, str]] = Counter()
        self._suffixes: dict[str, count[int]] = {}

    def compendium(self) -> Compendium:
        pack = Pack.of([*self.entries.values(), *self.zones.values()], costs=self.costs)
        return Compendium(pack=pack, receipts=self.receipts)

    def put(self, entry: Shelved) -> Change:
        """Keep an entry under its own name, in place of any other of that name."""
        old = (self.zones if isinstance(entry, Zone) else self.entries).get(entry.key)
        if isinstance(entry, Zone):
            self.zones[entry.key] = entry
        else:
            if old:
                self._twins.pop((self._written(entry.key), mechanics(old)), None)
            self.entries[entry.key] = entry
            self._twins[self._written(entry.key), mechanics(entry)] = entry.key
        return "added" if old is None else "unchanged" if old == entry else "updated"

    def drop(self, entry: Shelved) -> None:
        if isinstance(entry, Zone):
            del self.zones[entry.key]
        else:
            del self.entries[entry.key]
            self.receipts.pop(entry.key, None)

    def add_costs(self, costs: Costs) -> None:
        tables = {name: table for name, table in asdict(costs).items() if table is not None}
        self.costs = replace(self.costs or Costs(), **tables)

    def take_in(self, entry: Affliction | Toxin | Potion, file: str, *, overwrite: bool) -> tuple[Shelved, Change]:
        """Shelve an entry read from `file`: as an update of what came from there before, or beside any namesake."""
        place = f"{entry.key}|{fold(_owner(entry) or '')}"
        self._seen[file, place] += 1
        receipt = Receipt(
            file=file, place=f"{place}|{self._seen[file, place]}", written=entry.key, digest=_digest(entry)
        )
        key = entry.key if overwrite and self._seen[file, place] == 1 else self._earlier(entry, receipt)
        if key and not overwrite and self.receipts[key].digest == receipt.digest:
            self.receipts[key] = receipt
            return self.entries[key], "unchanged"
        if key is None and (twin := self._twins.get((entry.key, mechanics(entry)))):
            return self.entries[twin], "unchanged"
        entry = replace(entry, name=self.entries[key].name if key and key != entry.key else entry.name)
        if key is None and entry.key in self.entries:
            entry = replace(entry, name=self._free_name(entry, file))
        self.receipts[entry.key] = receipt
        self._by_origin[file, receipt.place] = entry.key
        return entry, self.put(entry)

    def _earlier(self, entry: Shelved, receipt: Receipt) -> str | None:
        """The key of the entry that this one is a new version of."""
        key = self._by_origin.get((receipt.file, receipt.place))
        if key and (receipt.file != PASTED or _revises(entry, self.entries[key])):
            return key
        old = self.receipts.get(entry.key)
        moved = old and old.place == receipt.place and old.file != PASTED and not Path(old.file).exists()
        return entry.key if moved and _revises(entry, self.entries[entry.key]) else None

    def _written(self, key: str) -> str:
        return self.receipts[key].written if key in self.receipts else key

    def _free_name(self, entry: Shelved, file: str) -> str:
        tag = _owner(entry) or ("" if file == PASTED else Path(file).stem)
        room = limits.NAME_LENGTH // 2 - 6
        name, tag = entry.name[:room], "" if fold(tag.replace("-", " ")) == entry.key else tag[:room]
        free = f"{name} ({tag})" if tag else name
        while fold(free) in self.entries:
            number = next(self._suffixes.setdefault(f"{name}|{tag}", count(2)))
            free = f"{name} ({tag} {number})" if tag else f"{name} ({number})"
        return free


def _owner(entry: Shelved) -> str | None:
    return entry.owner if isinstance(entry, Affliction) else None


def _revises(new: Shelved, old: Shelved) -> bool:
    """With no file to go by, a namesake is a revision if it keeps its DC or its stages."""
    if isinstance(new, Affliction) and isinstance(old, Affliction):
        return (new.dc is not None and new.dc == old.dc) or new.track == old.track
    return type(new) is type(old)
