"""Picks out the feats and features of a character that bear on afflictions, and names those that Malady lacks."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from malady import data
from malady.formats.creatures import classes
from malady.model.names import fold, quoted
from malady.model.saves import Save

_ABOUT = r"(?:poison|disease|curse[sd]?\b|affliction|toxin|venom|inhaled|ingested)"
_RELEVANT_RULES = re.compile(
    rf"\b(?:saves?|saving throws?)\b[^.]{{0,40}}\bagainst\b[^.]{{0,80}}{_ABOUT}|\bimmun\w+ to\b[^.]{{0,40}}{_ABOUT}"
    r"|\brecovery checks?\b|\bdying value\b|\bhit points\b[^.]{0,40}\b(?:overnight|rest(?:ing)?\b)"
    r"|\bsuccess (?:on|at) an? (?:fortitude|reflex|will) sav\w+(?: throw)?, you get a critical"
)
_RELEVANT_NAME = re.compile(
    r"poison|disease|venom|toxi[cn]|plague|afflict|immun|inured|inocul|physiology|metaboli|iron ?(?:gut|stomach|lung)"
    r"|recovery\b|\bto (?:kill|death)\b|deathless|undying|\bhealth\b|hardiness|\bhillock\b|death warden"
    r"|vivacious conduit|well-groomed|peerless form|orc ferocity|eldritch calm"
)
_TOGETHER = (("Divine Health", "Sacred Body"), ("Mountain's Stoutness", "Toughness"))
_RANKS = ("untrained", "trained", "expert", "master", "legendary")


class Feat(NamedTuple):
    """Anything with a name that a character has: a feat, a heritage, a class feature."""

    name: str
    other_name: str = ""
    """The name that its tool knows it by, which stays when a player renames or translates it."""
    rules: str | None = None
    """Its text, where the file holds that."""
    legacy: bool | None = None
    """Whether it is from before the remaster, where the file says."""


class Build(NamedTuple):
    level: int
    ancestry: str
    classes: Sequence[str]
    ranks: Mapping[Save, int]
    feats: Sequence[Feat]

    @property
    def description(self) -> str | None:
        return " ".join([self.ancestry, "/".join(self.classes)]).strip() or None


class Chosen(NamedTuple):
    features: tuple[str, ...]
    warnings: tuple[str, ...]


def named(names: Iterable[str], campaign_features: Collection[str]) -> Chosen:
    """The features among names that someone has typed, with a warning for each of the others."""
    known = _known(campaign_features)
    found = {name: known.get(_key(name)) for name in names}
    unknown = (
        f"Malady knows no feature called {quoted(name)}, so it is left out." for name in found if not found[name]
    )
    return Chosen(tuple(filter(None, found.values())), tuple(unknown))


def chosen(build: Build, campaign_features: Collection[str]) -> Chosen:
    known = _known(campaign_features)
    features, unknown, warnings = [], [], []
    for feat in build.feats:
        if name := next(filter(None, (known.get(_key(name)) for name in _names(feat, build.ancestry))), None):
            features.append(name)
            if feat.legacy is None and _key(f"{name} legacy") in known:
                warnings.append(f'{name} is taken to be the remaster\'s. For the older feat, use "{name} (Legacy)".')
        elif _looks_relevant(feat):
            unknown.append(feat.name)
    warnings += _add_class_features(build, features)
    features += [f"{first} with {second}" for first, second in _TOGETHER if first in features and second in features]
    warnings += [
        f"{name} may bear on afflictions, but Malady does not know it. Apply it by hand, or write it as a feature."
        for name in unknown
    ]
    return Chosen(tuple(dict.fromkeys(features)), tuple(dict.fromkeys(warnings)))


def _add_class_features(build: Build, features: list[str]) -> list[str]:
    """Add what the character's classes grant and its file leaves out, and say where the file disagrees with them."""
    table, warnings = data.features(), []
    listed = {fold(feat.name) for feat in build.feats}
    for name in build.classes:
        if fold(name) not in classes.NAMES:
            warnings.append(f"Malady does not know the {name} class, so only the features that are listed are applied.")
        for grant in classes.grants(fold(name), build.level, build.ranks, listed):
            if build.ranks[grant.save] < grant.rank:
                warnings.append(
                    f"A level {build.level} {name.lower()} is {_RANKS[grant.rank]} in {grant.save.title()}, but this "
                    f"file has a lower rank, so {grant.name} is not added."
                )
            elif table[grant.name] not in map(table.get, features):
                features.append(grant.name)
    return warnings


def _names(feat: Feat, ancestry: str) -> Iterator[str]:
    """What a feat may be called in the table of features, the most exact first."""
    for name in filter(None, (feat.name, feat.other_name)):
        if feat.legacy:
            yield f"{name} legacy"
        bare = re.sub(r"\s*\(.*| (?:Heritage|Research Field)$", "", name)
        yield from (name, f"{bare} {ancestry}", bare)


def _looks_relevant(feat: Feat) -> bool:
    if feat.rules:
        return bool(_RELEVANT_RULES.search(feat.rules.lower()))
    return bool(_RELEVANT_NAME.search(feat.name.lower()))


def _key(name: str) -> str:
    """The same for a name and for Foundry's slug of it."""
    return re.sub(r"\W+", "", fold(name))


def _known(campaign_features: Collection[str]) -> dict[str, str]:
    return _built_in() | {_key(name): name for name in campaign_features}


@cache
def _built_in() -> dict[str, str]:
    return {_key(name): name for name in data.features()}
