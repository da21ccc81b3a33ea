"""Poisons, diseases, curses and radiation for tabletop games. docs/python.md is the guide to these names."""

from malady.api.campaign import Campaign
from malady.api.compendium import Imported
from malady.api.forecast import forecast
from malady.api.library import Library
from malady.api.odds import odds, safe_stay, zone_odds
from malady.api.odds_design import compare, dc_for, odds_table, party_odds
from malady.api.outcome import Outcome
from malady.api.reading import read, read_pack, write
from malady.chances.reports import Choice, DCFit, Forecast, Odds, SafeStay, ToxinOdds, ZoneOdds
from malady.model.affliction import Affliction, Degree, Stage
from malady.model.dice import Dice, Pool
from malady.model.duration import Duration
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
from malady.model.house_rules import HouseRules
from malady.model.pack import Pack
from malady.model.sheet import Sheet
from malady.model.toxin import Potency, Potion, Toxin
from malady.model.zone import Zone
from malady.rules.events import Event
from malady.views.narration import Line, narrate
from malady.views.schema import PlayerView, Status

__all__ = [
    "Affliction",
    "AmbiguousNameError",
    "Campaign",
    "CampaignFileError",
    "Choice",
    "Condition",
    "DCFit",
    "Damage",
    "Degree",
    "Dice",
    "Duration",
    "Event",
    "Forecast",
    "HouseRules",
    "IllegalActionError",
    "Imported",
    "InvalidInputError",
    "Library",
    "LimitError",
    "Line",
    "Lock",
    "MaladyError",
    "Odds",
    "Outcome",
    "Pack",
    "PlayerView",
    "Pool",
    "Potency",
    "Potion",
    "SafeStay",
    "Sheet",
    "Stage",
    "StaleError",
    "Status",
    "Toxin",
    "ToxinOdds",
    "UnknownNameError",
    "Zone",
    "ZoneOdds",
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
