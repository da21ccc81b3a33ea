"""Format 1, and its migration to format 2.

Format 1 wrote each definition out wherever it was used, kept statistics on the creature, and knew a case, dose or stay
only by its affliction's name. A field that this module does not know is passed on, to be refused when it is read.
"""

import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import json

from malady import data
from malady.model.duration import UNITS
from malady.model.names import fold
from malady.store.migrations.format_1_causes import Causes

Plain = dict[str, Any]

_PF2E_LINGERING = {"drained", "sickened", "frightened", "doomed", "wounded", "stunned"}
_BONUS_TYPES = {"antidote": "item", "antiplague": "item", "treatment": "circumstance"}
_SHEET = (
    "level",
    "fortitude",
    "reflex",
    "will",
    "immune",
    "resist",
    "weak",
    "con",
    "endurance",
    "max_wounds",
    "max_fatigue",
)
_CHECK = {"kind", "against", "save", "dice"}
_RENAMED = {"lead": "ahead", "asked": "pending_check"}
_SHELVES = {"affliction": "harms", "toxin": "harms", "potion": "harms", "zone": "zones"}


def commands_in(connection: sqlite3.Connection) -> Iterator[Plain]:
    first = 0
    query = "SELECT label, last_page, world, body FROM commands LEFT JOIN compendiums ON command = id ORDER BY id"
    for label, last, world, compendium in connection.execute(query):
        pages = connection.execute("SELECT events FROM pages WHERE id > ? AND id <= ? ORDER BY id", (first, last))
        yield {
            "label": label,
            "world": _unpacked(world),
            "events": [event for [page] in pages for event in _unpacked(page)],
            "compendium": compendium and _unpacked(compendium),
        }
        first = last


def _unpacked(blob: bytes) -> Any:
    return json.decode(zlib.decompress(blob))


def to_format_2(commands: Iterable[Plain]) -> Iterator[Plain]:
    return map(_Migration().command, commands)


class _Migration:
    """What has been learnt from the commands so far."""

    def __init__(self) -> None:
        self._digests: dict[tuple[str, bytes], str] = {}
        self._new_definitions: list[Plain] = []
        self._set_rest_hp = False
        self._entries: dict[tuple[str, str], Plain] = {}
        self._as_imported: dict[bytes, str] = {}
        """For each receipt, the digest of the entry that it first came with."""
        self._dcs: dict[str, int | None] = {}
        """The DC of each harm in the compendium, by its key."""
        self._causes: dict[int, Causes] = defaultdict(Causes)
        self._moves: dict[int, dict[object, Plain]] = defaultdict(dict)

    def command(self, command: Plain) -> Plain:
        self._new_definitions = []
        if (compendium := command.pop("compendium")) is not None:
            command["entries"] = self._changed_entries(compendium)
        world = command["world"]
        world["game_chosen"] = True
        if "advance" in world:
            world["advance"]["rewinds_to"] = world.get("clock", 0) + 1
        self._rules(world["rules"])
        world["conditions"] = [self._reference("condition", rule) for rule in world.get("conditions", [])]
        for event in command["events"]:
            if event["detail"].get("check", {}).pop("outranks", False):
                event["detail"]["check"]["adjustments"] = [{"by": "incapacitation"}]
            if "about" in event:
                self._causes[event["creature"]].place(event)
                self._note_dice(event)
        for creature in world.get("creatures", []):
            self._causes[creature["id"]].assign(creature)
            self._creature(creature)
        return command | {"definitions": self._new_definitions}

    def _rules(self, rules: Plain) -> None:
        """A Pathfinder campaign gains that preset's new rules, but for one that it has ever set for itself."""
        self._set_rest_hp |= bool(rules["rest_hp"])
        rules["preset"] = "pf2e" if set(rules["lingering"]) >= _PF2E_LINGERING else "default"
        if rules["preset"] == "pf2e":
            rules["dying"] = True
            rules["rest_hp"] = rules["rest_hp"] if self._set_rest_hp else "con"

    def _digest(self, kind: str, body: Plain) -> str:
        content = kind, json.encode(body)
        if content not in self._digests:
            self._digests[content] = str(len(self._digests))
            self._new_definitions.append({"digest": self._digests[content], "kind": kind, "body": body})
        return self._digests[content]

    def _reference(self, kind: str, body: Plain) -> Plain:
        return {"$": self._digest(kind, body)}

    def _changed_entries(self, compendium: Plain) -> list[Plain]:
        pack, receipts = compendium.pop("pack", {}), compendium.pop("receipts", {})
        compendium.pop("offered_pf2e", None)
        entries, self._dcs = {}, {}
        for kind, shelf in _SHELVES.items():
            for body in pack.pop(f"{kind}s", []):
                key, is_harm = fold(body["name"]), shelf == "harms"
                digest, receipt = self._digest(kind, body), receipts.pop(key, None) if is_harm else None
                entries[shelf, key] = {"digest": digest, "receipt": receipt and self._receipt(receipt, digest)}
                if is_harm:
                    self._dcs[key] = body.get("dc")
        if (costs := pack.pop("costs", None)) is not None:
            entries["costs", ""] = {"digest": self._digest("costs", costs), "receipt": None}
        if unknown := [*compendium, *pack, *receipts]:
            raise ValueError(f"its compendium has an unknown field `{unknown[0]}`")
        gone = {place: {"digest": None, "receipt": None} for place in self._entries if place not in entries}
        changed = gone | {place: entry for place, entry in entries.items() if entry != self._entries.get(place)}
        self._entries = entries
        return [{"shelf": shelf, "key": key, **entry} for (shelf, key), entry in changed.items()]

    def _receipt(self, receipt: Plain, digest: str) -> Plain:
        """Format 1 did not note an edit, but it shows as an entry that changed while its receipt did not."""
        is_edited = self._as_imported.setdefault(json.encode(receipt), digest) != digest
        file, as_read = receipt.pop("file"), receipt.pop("digest")
        del receipt["place"]
        return receipt | {"files": [] if file == "pasted" else [file], "edited_from": as_read if is_edited else None}

    def _creature(self, creature: Plain) -> None:
        sheet = {"name": creature["name"], **{field: creature.pop(field) for field in _SHEET if field in creature}}
        if "full_hp" in creature:
            sheet["hp"] = creature.pop("full_hp")
        if venom := creature.pop("venom", None):
            sheet["carries"] = [self._venom(creature, venom)]
        creature["sheet"] = self._reference("sheet", sheet)
        for old in _RENAMED.keys() & creature.keys():
            creature[_RENAMED[old]] = creature.pop(old)
        if "heals_at" in creature:
            creature["daily_healing"] = {"next_at": creature.pop("heals_at")}
        for boost in creature.get("boosts", []):
            boost["type"] = _BONUS_TYPES.get(boost.get("label"))
            boost["save"] = "fortitude" if boost["type"] == "item" else None
            for case in creature.get("cases", []):
                if boost["type"] == "circumstance" and boost.get("against") == case["affliction"]["name"]:
                    case["treated"] = True
        for thing in (thing for field in ("cases", "stays", "doses", "queue") for thing in creature.get(field, [])):
            if "type" in thing:
                thing["type"] = thing["type"].lower()
            for kind in ("affliction", "toxin", "zone"):
                if thing.get(kind):
                    thing[kind] = self._reference(kind, thing[kind])
        if before := creature.pop("before_check", None):
            self._creature(before)
            moves = [*self._moves[creature["id"]].values()]
            creature["trail"] = {
                "since": moves[0]["at"],
                "checkpoints": [{"at": moves[0]["at"], "before": before, "moves": moves}],
            }

    def _note_dice(self, event: Plain) -> None:
        """Format 1 kept a creature as it was before its latest check. The log has that check, and the dice since."""
        detail, moves = event["detail"], self._moves[event["creature"]]
        rolled = {"at": event["at"], "about": event["about"], "faces": detail.get("faces", [])}
        if detail["event"] == "Rolled":
            check = {"kind": "endurance"} | {key: detail["check"][key] for key in _CHECK & detail["check"].keys()}
            moves.clear()
            moves["check"] = {"move": "check", "at": event["at"], "roll": detail["roll"], "own": True, **check}
        elif detail["event"] == "DamageTaken":
            place = event["at"], event["about"], detail["damage"]
            moves[place] = {"move": "damage", "damage": detail["damage"], "rolled": detail["rolled"], **rolled}
        elif detail["event"] == "DurationRolled":
            amount = detail["seconds"] // UNITS[detail["duration"].split()[-1].removesuffix("s")]
            moves[event["at"], event["about"], detail["what"]] = {
                "move": "time",
                "what": detail["what"],
                "rolled": amount,
                **rolled,
            }

    def _venom(self, creature: Plain, pack: Plain) -> Plain:
        """A creature held its own copy of its venom. It keeps that only if there is no entry to refer to."""
        [(kinds, [harm])] = pack.items()
        # Whether or not the copy is kept, it is read, so that an unknown field in it is refused.
        self._digest(kinds.removesuffix("s"), harm)
        built_in = data.compendium()
        dcs = {entry.key: getattr(entry, "dc", None) for entry in (*built_in.afflictions, *built_in.toxins)} | self._dcs
        if (key := fold(harm["name"])) not in dcs:
            creature["own_venoms"] = pack
            return {"name": harm["name"]}
        return {
            "name": harm["name"],
            "dc": None if harm.get("dc") == dcs[key] else harm.get("dc"),
            "level": harm.get("level"),
        }
