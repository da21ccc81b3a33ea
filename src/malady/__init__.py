"""Poisons, diseases, curses and radiation for tabletop games. docs/python.md is the guide to these names."""

from malady.api.campaign import Campaign
from malady.api.compendium import Imported, ImportedEntry
from malady.api.forecast import forecast
from malady.api.library import Library
from malady.api.odds import odds, safe_stay, zone_odds
from malady.api.odds_design import compare, dc_for, odds_table, party_odds
from malady.api.outcome import Outcome
from malady.api.reading import read, read_pack, write
from malady.chances.reports import Choice, DCFit, Forecast, Odds, SafeStay, ToxinOdds, ZoneOdds
from malady.model.affliction import Affliction, Degree, Outcomes, Stage
from malady.model.condition_rule import ConditionRule
from malady.model.costs import Band, Costs
from malady.model.dice import Dice, Pool
from malady.model.duration import Duration
from malady.model.effect_kinds import (
    DealDamage,
    Floor,
    GiveCondition,
    HinderHealing,
    Kill,
    LockCondition,
    Moment,
    Unhealable,
)
from malady.model.effects import Condition, Damage, Lock
from malady.model.errors import (
    AmbiguousNameError,
    CampaignFileError,
    IllegalActionError,
    InvalidInputError,
    LimitError,
    MaladyError,
    StaleError,
    UnknownNameError,
)
from malady.model.feature import Feature, Resistance, SaveBenefit
from malady.model.house_rules import HouseRules
from malady.model.pack import Pack
from malady.model.sheet import Sheet, Venom
from malady.model.toxin import Potency, Potion, Toxin
from malady.model.zone import Zone
from malady.rules.alchemy import Brew, Cost, Price
from malady.rules.checks import Check, PoolCheck, Roll
from malady.rules.events import (
    CaseEnded,
    ClockMoved,
    ClockStopped,
    ConditionChanged,
    Corrected,
    DamageTaken,
    DurationRolled,
    Event,
    Fell,
    HitPointsChanged,
    OnsetRunning,
    PersistentChanged,
    Remark,
    Rolled,
    SaveScheduled,
    StageEntered,
    ToxicityChanged,
    WoundsChanged,
)
from malady.views.narration import Line, narrate
from malady.views.schema import (
    CaseView,
    CheckView,
    ConditionView,
    CreatureView,
    DoseView,
    NextUp,
    PendingView,
    PlayerView,
    SheetView,
    Status,
    ToxicityView,
    ZoneView,
)
from malady.model.effect_kinds import Addiction
from malady.model.effect_kinds import Attempt
from malady.model.effect_kinds import Cannot
from malady.model.effect_kinds import Cap
from malady.model.effect_kinds import Every
from malady.model.effect_kinds import Expose
from malady.model.effect_kinds import IfTraits
from malady.model.effect_kinds import Later
from malady.model.effect_kinds import Modifier
from malady.model.effect_kinds import MoveStage
from malady.model.effect_kinds import NoWorsening
from malady.model.effect_kinds import OnInitialSave
from malady.model.effect_kinds import OneOf
from malady.model.effect_kinds import OnlyAffects
from malady.model.effect_kinds import Outlast
from malady.model.effect_kinds import Question
from malady.model.effect_kinds import Relapse
from malady.model.effect_kinds import Resistant
from malady.model.effect_kinds import SecretSaves
from malady.model.effect_kinds import Spares
from malady.model.effect_kinds import Temporary
from malady.model.effect_kinds import UntilTreated
from malady.model.effect_kinds import Weakness
from malady.model.effect_kinds import When
from malady.rules.checks import Adjustment
from malady.rules.events import Announced
from malady.views.schema import DecisionView

__all__ = [
    "Addiction",
    "Attempt",
    "Cannot",
    "Cap",
    "Every",
    "Expose",
    "IfTraits",
    "Later",
    "Modifier",
    "MoveStage",
    "NoWorsening",
    "OnInitialSave",
    "OneOf",
    "OnlyAffects",
    "Outlast",
    "Question",
    "Relapse",
    "Resistant",
    "SecretSaves",
    "Spares",
    "Temporary",
    "UntilTreated",
    "Weakness",
    "When",
    "Adjustment",
    "Announced",
    "DecisionView",
    "Affliction",
    "AmbiguousNameError",
    "Band",
    "Brew",
    "Campaign",
    "CampaignFileError",
    "CaseEnded",
    "CaseView",
    "Check",
    "CheckView",
    "Choice",
    "ClockMoved",
    "ClockStopped",
    "Condition",
    "ConditionChanged",
    "ConditionRule",
    "ConditionView",
    "Corrected",
    "Cost",
    "Costs",
    "CreatureView",
    "DCFit",
    "Damage",
    "DamageTaken",
    "DealDamage",
    "Degree",
    "Dice",
    "DoseView",
    "Duration",
    "DurationRolled",
    "Event",
    "Feature",
    "Fell",
    "Floor",
    "Forecast",
    "GiveCondition",
    "HinderHealing",
    "HitPointsChanged",
    "HouseRules",
    "IllegalActionError",
    "Imported",
    "ImportedEntry",
    "InvalidInputError",
    "Kill",
    "Library",
    "LimitError",
    "Line",
    "Lock",
    "LockCondition",
    "MaladyError",
    "Moment",
    "NextUp",
    "Odds",
    "OnsetRunning",
    "Outcome",
    "Outcomes",
    "Pack",
    "PendingView",
    "PersistentChanged",
    "PlayerView",
    "Pool",
    "PoolCheck",
    "Potency",
    "Potion",
    "Price",
    "Remark",
    "Resistance",
    "Roll",
    "Rolled",
    "SafeStay",
    "SaveBenefit",
    "SaveScheduled",
    "Sheet",
    "SheetView",
    "Stage",
    "StageEntered",
    "StaleError",
    "Status",
    "ToxicityChanged",
    "ToxicityView",
    "Toxin",
    "ToxinOdds",
    "Unhealable",
    "UnknownNameError",
    "Venom",
    "WoundsChanged",
    "Zone",
    "ZoneOdds",
    "ZoneView",
    "compare",
    "dc_for",
    "forecast",
    "narrate",
    "odds",
    "odds_table",
    "party_odds",
    "read",
    "read_pack",
    "safe_stay",
    "write",
    "zone_odds",
]
