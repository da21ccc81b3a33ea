"""Every name that `malady` offers to programs. Importing one here is what makes it public."""

# mypy: implicit-reexport
# ruff: noqa: F401

from malady.campaign.campaign import Campaign
from malady.campaign.cards import cards, handouts
from malady.campaign.commands.compendium import Imported, ImportedEntry
from malady.campaign.odds.balance import balance
from malady.campaign.odds.comparisons import compare, dc_for, odds_table, party_odds, party_sheets
from malady.campaign.odds.curve import curve
from malady.campaign.odds.exposure import odds, safe_stay, zone_odds
from malady.campaign.odds.forecast import forecast
from malady.campaign.odds.outbreak import outbreak_forecast, outbreak_odds
from malady.campaign.outcome import Outcome
from malady.campaign.party import ImportedCharacter
from malady.chances.curve.reports import Balance, Burden, Curve, Dosed, Neighbour, Purchase, Shelf, ToxinCurve
from malady.chances.outbreak.reports import OutbreakOdds, Plan, Range
from malady.chances.reports import Choice, DCFit, Forecast, Odds, SafeStay, TNFit, ToxinOdds, ZoneOdds
from malady.compendium.appendix import appendix
from malady.compendium.explaining import explain
from malady.compendium.foundry_export import FoundryPack, foundry_item, foundry_pack
from malady.compendium.importing.clashes import Clash
from malady.compendium.library import Library
from malady.compendium.reading import read, read_pack, write
from malady.model.affliction import Affliction, Outcomes, Stage
from malady.model.condition_rule import ConditionRule
from malady.model.costs import Band, Costs
from malady.model.dice import Dice, Pool
from malady.model.duration import Duration
from malady.model.effect_kinds import (
    Addiction,
    Advantage,
    Announce,
    Attempt,
    Cannot,
    Cap,
    CounteractRank,
    DealDamage,
    Disadvantage,
    Every,
    Expose,
    Floor,
    GiveCondition,
    HinderHealing,
    IfTraits,
    Immunity,
    Kill,
    Later,
    LockCondition,
    Modifier,
    Moment,
    MoveStage,
    NoImproving,
    NoWorsening,
    OneOf,
    OnInitialSave,
    OnlyAffects,
    Outlast,
    Question,
    Relapse,
    Resistant,
    SecretSaves,
    Spares,
    Temporary,
    Tied,
    Unhealable,
    UntilTreated,
    Weakness,
    When,
)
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
from malady.model.explanation import Explanation, Piece
from malady.model.feature import Feature, Resistance, SaveBenefit
from malady.model.game import Game, Offer
from malady.model.harm import Condition, Damage, Lock
from malady.model.house_rules import HouseRules
from malady.model.pack import Pack
from malady.model.saves import Degree
from malady.model.sheet import Sheet, Venom
from malady.model.short_keys import ShortKeys
from malady.model.toxin import Potency, Potion, Toxin
from malady.model.zone import Zone
from malady.rules.checks.check import Adjustment, Check, PoolCheck, Roll, Successes
from malady.rules.state.creature import Supply
from malady.rules.state.events import (
    Announced,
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
    SymptomsChanged,
    ToxicityChanged,
    WoundsChanged,
)
from malady.rules.state.outbreak import Census, Contagion
from malady.rules.toxins.alchemy import Brew, Cost, Price
from malady.views.log.narration import Line, narrate
from malady.views.log.recap import Recap
from malady.views.schema import (
    CaseView,
    CheckView,
    ConditionView,
    CreatureView,
    DecisionView,
    DoseView,
    NextUp,
    Notice,
    PendingView,
    PlayerView,
    SheetView,
    Status,
    ToxicityView,
    ZoneView,
)
from malady.views.town import Town
