"""Working out which case, dose or stay each of a format 1 creature's events belongs to."""

from typing import Any

from malady.model.names import fold

_Plain = dict[str, Any]
_Thread = tuple[str, bool]
"""An affliction's key, and whether this is the stay in its zones rather than the case or the doses."""

_STAY_WORDS = ("Enters ", "Leaves ", "Is already in ")
_BEGINNINGS = ("OnsetRunning", "StageEntered", "Remark")


class Causes:
    """One creature's causes. A name keeps its id while something of that name runs, and gets a new one afterwards."""

    def __init__(self) -> None:
        self._count = 0
        self._latest: dict[_Thread, int] = {}
        self._running: set[_Thread] = set()
        self._seen: set[int] = set()
        """The causes with an event that the player was allowed to see."""
        self._concealed: dict[int, _Plain] = {}

    def place(self, event: _Plain) -> None:
        detail, key = event["detail"], fold(event["about"])
        initial = detail.get("check", {}).get("kind") == "initial"
        of_stay = detail.get("text", "").startswith(_STAY_WORDS) or (initial and (key, True) in self._running)
        event["cause"] = self._id((key, of_stay), begins=initial or detail["event"] in _BEGINNINGS)
        if not event.get("hidden"):
            self._seen.add(event["cause"])

    def assign(self, creature: _Plain) -> None:
        """Give a cause to everything on the creature as a command left it."""
        if before := creature.get("before_check"):
            self._assign(before)
        self._running = self._assign(creature)
        creature["causes"] = self._count

    def _assign(self, creature: _Plain) -> set[_Thread]:
        running: set[_Thread] = set()
        for field in ("cases", "stays", "doses", "queue", "held", "persistent", "hits"):
            for thing in creature.get(field, []):
                definition, hidden = thing.get("affliction") or thing.get("toxin"), thing.pop("hidden", False)
                if about := definition["name"] if definition else thing.pop("about", None):
                    thread = fold(about), "zone" in thing
                    id = self._id(thread, begins=field == "queue" and bool(definition))
                    thing["cause"] = {"id": id, "about": about, "hidden": hidden}
                    self._concealed.pop(id, None)
                    if hidden and id in self._seen:
                        self._concealed[id] = {"id": id, "about": about}
                    if definition:
                        running.add(thread)
        creature["concealed"] = [*self._concealed.values()]
        return running

    def _id(self, thread: _Thread, *, begins: bool) -> int:
        """What an ended case left behind, such as persistent damage, begins nothing and stays with that case."""
        if thread not in self._latest or (begins and thread not in self._running):
            self._count += 1
            self._latest[thread] = self._count
            self._running.add(thread)
        return self._latest[thread]
