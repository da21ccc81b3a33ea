"""The examples in docs/formats.md do what the page says."""

import re
from pathlib import Path

import pytest
from msgspec.structs import fields

from malady.formats import read
from malady.model.affliction import Affliction, Outcomes, Stage
from malady.model.condition_rule import ConditionRule
from malady.model.costs import Costs
from malady.model.toxin import Potion, Toxin
from malady.model.zone import Zone
from scripts import phrase_reference

PAGE = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("example", re.findall(r"(?s)```(?:text|markdown|toml|json)\n(.*?)```", PAGE))
def test_each_example_reads_with_no_warning(example):
    pack = read(example)
    assert pack
    assert not [entry.warnings for entry in (*pack.afflictions, *pack.toxins) if entry.warnings]


def test_the_tables_of_phrases_are_current():
    assert phrase_reference.page() == PAGE, "Run scripts/phrase_reference.py"


@pytest.mark.parametrize("record", [Affliction, Stage, Outcomes, Toxin, Potion, Zone, ConditionRule, Costs])
def test_every_key_is_documented(record):
    assert not [field.name for field in fields(record) if f"`{field.name}`" not in PAGE]
