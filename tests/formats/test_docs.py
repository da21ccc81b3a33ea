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

PAGE = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")


def rows(heading):
    section = PAGE.partition(f"### {heading}\n")[2].partition("\n#")[0]
    found = re.findall(r"(?m)^\| `(.+?)` \| `(.+?)` \|", section)
    assert found
    return found


def from_toml(keys):
    return read(f'name = "Sample"\ndc = 9\nwarnings = []\n{keys}').afflictions[0]


@pytest.mark.parametrize("example", re.findall(r"(?s)```(?:text|markdown|toml|json)\n(.*?)```", PAGE))
def test_each_example_reads_with_no_warning(example):
    pack = read(example)
    assert pack
    assert not [entry.warnings for entry in (*pack.afflictions, *pack.toxins) if entry.warnings]


@pytest.mark.parametrize(("words", "keys"), rows("In a stage"))
def test_phrases_in_a_stage(words, keys):
    [found] = read(f"Sample (poison) Will DC 9; Stage 1 {words}").afflictions
    assert found.stages == from_toml(f"stages = [{{ {keys} }}]").stages


@pytest.mark.parametrize(("words", "keys"), rows("Beside the stages"))
def test_phrases_beside_the_stages(words, keys):
    [found] = read(f"Sample\nFortitude DC 9\n{words}\nStage 1 drained 1").afflictions
    in_stage = keys.startswith(("conditions", "floor"))
    stage = keys if keys.startswith("conditions") else ", ".join(['conditions = ["drained 1"]', *[keys] * in_stage])
    assert found == from_toml(f"stages = [{{ {stage} }}]\n{'' if in_stage else keys}")


@pytest.mark.parametrize("record", [Affliction, Stage, Outcomes, Toxin, Potion, Zone, ConditionRule, Costs])
def test_every_key_is_documented(record):
    assert not [field.name for field in fields(record) if f"`{field.name}`" not in PAGE]
