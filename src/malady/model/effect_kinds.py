"""Every kind of effect that an affliction can have, as data. `rules/effects.py` carries them out."""

from enum import Enum, auto
from typing import ClassVar, Literal

from malady.model.definition import Record
from malady.model.effects import Condition, Damage, Lock

Healing = Literal["halved", "blocked"]


class Moment(Enum):
    """When an effect acts. On entering a stage, the first three come in this order."""

    ENTERING = auto()
    """Before the stage is announced, so that the announcement can list it."""
    ENTERED = auto()
    AFTERMATH = auto()
    """Once the stage's damage is dealt and its Drained has taken its hit points."""
    THROUGHOUT = auto()
    """For as long as the stage lasts. The rules that it bears on ask for it with `Case.in_force`."""


class BaseEffect(Record, frozen=True, kw_only=True, tag_field="kind"):
    """What each kind of effect must say about itself. Neither has a default, so that neither can be forgotten."""

    moment: ClassVar[Moment]
    exact: ClassVar[bool]
    """Whether the exact solver can take it. If not, odds that involve it are sampled from the real engine."""


class GiveCondition(BaseEffect, frozen=True, kw_only=True, tag="condition"):
    moment = Moment.ENTERING
    exact = True

    condition: Condition


class DealDamage(BaseEffect, frozen=True, kw_only=True, tag="damage"):
    moment = Moment.ENTERED
    exact = True

    damage: Damage


class Kill(BaseEffect, frozen=True, kw_only=True, tag="dead"):
    moment = Moment.AFTERMATH
    exact = True


class LockCondition(BaseEffect, frozen=True, kw_only=True, tag="lock"):
    moment = Moment.THROUGHOUT
    exact = True

    lock: Lock


class Floor(BaseEffect, frozen=True, kw_only=True, tag="floor"):
    """Saves cannot take the case below this stage once it is here or higher."""

    moment = Moment.THROUGHOUT
    exact = True


class HinderHealing(BaseEffect, frozen=True, kw_only=True, tag="healing"):
    moment = Moment.THROUGHOUT
    exact = True

    healing: Healing


class Unhealable(BaseEffect, frozen=True, kw_only=True, tag="unhealable"):
    """The damage that the case deals cannot be healed until it ends."""

    moment = Moment.THROUGHOUT
    exact = True


Effect = GiveCondition | DealDamage | Kill | LockCondition | Floor | HinderHealing | Unhealable
