"""The shapes in which a campaign is shown. `status --json` prints these, so their fields keep their names."""

from msgspec import Struct

from malady.model.sheet import Sheet
from malady.rules.checks.check import CheckKind
from malady.rules.state.creature import Supply
from malady.views.log.narration import Told
from malady.views.town import Town


class View(Struct, frozen=True, kw_only=True):
    pass


class CheckView(View, frozen=True, kw_only=True):
    """A check by name. `dice` is the size of its pool, if it is not a d20."""

    check: CheckKind
    against: str
    title: str
    dice: int | None = None


class PendingView(CheckView, frozen=True, kw_only=True):
    """A check that waits for someone's dice. A d20 check has `dc` and `modifier`; a pool has `tn` and `dice`."""

    id: int
    terms: str
    riders: list[str]
    hidden: bool
    stakes: str | None = None
    """For a recovery check, how near death is."""
    dc: int | None = None
    modifier: int | None = None
    disadvantage: int | None = None
    advantage: int | None = None
    tn: int | None = None
    automatic: int | None = None


class DecisionView(View, frozen=True, kw_only=True):
    """A question or choice for the GM. Until it is `answered`, the first option is assumed."""

    words: str
    options: list[str]
    chosen: int
    answered: bool


class CaseView(View, frozen=True, kw_only=True):
    stage: int
    stages: int
    onset: bool
    dc: int
    next_at: int | None
    ends_at: int | None
    save: str
    virulent: bool
    hidden: bool
    timing: str
    """What comes next, in words."""
    notes: list[str]
    """The present stage's note, and the restrictions in force."""
    riders: list[str]
    controls: list[str] = []
    """The effects that wait for the GM to set them off or to stop them."""
    decisions: list[DecisionView] = []
    treated: bool = False
    """It cannot be treated again until its next save."""
    secrets: dict[str, bool] = {}
    """The notes and riders that a hidden case keeps from its player, each with whether it has been passed on."""
    named: bool = False
    """It is hidden, but its player has been told its name."""


class ConditionView(View, frozen=True, kw_only=True):
    name: str
    label: str
    effect: str
    lasts: str
    """Where it comes from and how it ends."""


class ZoneView(View, frozen=True, kw_only=True):
    zone: str
    affliction: str
    dc: int | None
    """None for a toxin's zone."""
    terms: str
    checks: int
    next_at: int | None
    hidden: bool
    timing: str


class DoseView(View, frozen=True, kw_only=True):
    toxin: str
    tn: int
    attacks: int
    next_at: int
    hidden: bool
    timing: str


class ToxicityView(View, frozen=True, kw_only=True):
    penalty: int
    next_wound_at: int
    """The toxicity at which the next wound is taken."""
    healable_at: list[int]
    """For each wound held, the toxicity at or below which it can be healed."""
    held_fatigue: int
    lines: list[str]


class SheetView(Sheet, frozen=True, kw_only=True, omit_defaults=False):
    """A creature's sheet, with the rest of what `add` and `edit` take under the names that they give it."""

    fort: int
    own_dice: bool
    foe: bool
    venom: str | None
    venom_dc: int | None


class CreatureView(View, frozen=True, kw_only=True):
    id: int
    name: str
    hp: int | None
    max_hp: int | None
    damage: int
    dead: bool
    conditions: dict[str, int | None]
    persistent: dict[str, str]
    speed: int
    """The total change, in feet."""
    in_force: list[str]
    """All that its conditions and afflictions come to, stacked."""
    adds_up: bool
    """`in_force` says more than one condition's own line does."""
    afflictions: dict[str, CaseView]
    toxicity: int
    fatigue: int
    wounds: int
    locked_wounds: int
    pending: PendingView | None
    effects: list[ConditionView]
    zones: list[ZoneView]
    doses: list[DoseView]
    boosts: list[str]
    reminders: list[str]
    coating: str | None
    """The poison on its weapon."""
    coating_expires: str | None
    supplies: dict[str, int]
    """How many doses it has of each thing that is counted."""
    doses_carried: list[Supply]
    """The same, with each maker's DC and each grade apart."""
    immunities: list[str]
    """Those that afflictions have left."""
    quarantined: bool
    toxic: ToxicityView | None
    """None for a creature with no Constitution."""
    counts_damage: bool
    """It has hit points, or its game does. If not, toxicity and wounds are all its health."""
    initiative: int | None
    in_order: bool
    """It is taking turns in the encounter."""
    acted: bool
    can_reroll: bool
    rerollable: list[CheckView]
    """The checks that a reroll can replace. The first is the one that it means by default."""
    overtypable: list[str]
    """The types of the latest rolled damage."""
    sheet: SheetView


class NextUp(View, frozen=True, kw_only=True):
    at: int
    who: str
    what: str
    when: str


class Notice(View, frozen=True, kw_only=True):
    """Something that the GM has still to act on, with all whom it concerns."""

    text: str
    who: list[str]
    at: int
    """When it last came."""


class Status(View, frozen=True, kw_only=True):
    """The GM's view: everything, secrets included. In an encounter the creatures are in turn order."""

    clock: int
    time: str
    creatures: dict[str, CreatureView]
    target: int | None
    """Where the clock is going once nobody has a pending check."""
    round: int | None
    turn: str | None
    upcoming: list[NextUp]
    """What falls due next for each creature, soonest first."""
    notices: list[Notice]
    outbreaks: list[Town]
    preset: str
    revision: int
    version: str
    undo: str | None
    redo: str | None


class PlayerView(View, frozen=True, kw_only=True):
    """All that a player may know about their character."""

    name: str
    hp: int | None
    max_hp: int | None
    dead: bool
    dying: str | None
    """How near death is: "Dying 2, dies at 3"."""
    their_turn: bool
    symptoms: list[tuple[str, str]]
    """Each condition or persistent damage, and what it does."""
    in_force: list[str]
    afflictions: dict[str, CaseView]
    zones: list[ZoneView]
    doses: list[DoseView]
    boosts: list[str]
    toxicity: list[str]
    supplies: list[Supply]
    coating: str | None
    """The poison on their weapon, if they keep a count of any."""
    can_act: bool
    can_retch: bool
    companions: list[str]
    """Those to whom they could give what they carry."""
    pending: PendingView | None
    log: list[Told]
    numbers: list[int]
    """One for each line of the log. A line is news if its number is above all that the player has been sent."""
    heard: int
    """The highest number so far. Nothing that the player cannot hear or feel adds to it."""
