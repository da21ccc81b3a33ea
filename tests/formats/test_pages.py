"""A page's number or running head never changes a reading in silence."""

import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from malady.formats import read
from malady.model.errors import InvalidInputError

ITEM = (
    "Giant Heron Gall Item 12\nRare Alchemical Injury Poison\nSource The Wet Almanac pg. 40\nPrice 90 gp\n"
    "Marsh hunters smear it on their darts. The victim can't regain Hit Points.\n"
    "Saving Throw DC 29 Fortitude; Onset 1d4 minutes; Maximum Duration 6 rounds; Stage 1 2d6 poison damage and "
    "slowed 10 feet (1 round); Stage 2 5 poison damage, clumsy 2, and fatigued (1 round); Stage 3 as stage 2 plus "
    "drained 1 (2 rounds); Stage 4 dead"
)
ABILITY = (
    "Grey Marsh Cough (disease, virulent) Frogs are immune. Saving Throw DC 15 Will; Stage 1 carrier with no ill "
    "effect (1 day); Stage 2 sickened 1 and can't reduce its sickened value below 1 (1 day)"
)
TEXTS = (
    ITEM,
    ABILITY,
    "\n".join(textwrap.fill(line, 48) for line in f"{ITEM}\n{ABILITY}".split("\n")),
    "cave mould\ninhaled poison\nfort dc 14\nmax duration: 6 rds\n1. dazzled, 1 rd\n2. 1d4 poison & dazzled, 1 rd",
    "Reed Sting — Injury toxin. Onset 1 round; TN 3; recurrence 2; interim 1 round; toxicity 3/1.",
)
FURNITURE = st.one_of(
    st.integers(5, 640).map("\n{}\n".format),
    st.integers(5, 640).map("\n\n{}\n\n".format),
    st.integers(100, 640).map("\nBOOK OF BOGS {}\n".format),
    st.integers(100, 640).map("\n{} Book of Bogs\n".format),
    st.integers(5, 640).map("\n{}\nHAZARDS\n".format),
    st.sampled_from(("\nPage 12 of 300\n", "\nChapter 4: Hazards\n")),
)


def reading(pack):
    """Where a line was broken can decide whether a sentence is a rider or flavour, so the two are taken together."""
    return [
        (
            replace(entry, warnings=(), description=None, **({"riders": ()} if hasattr(entry, "riders") else {})),
            sorted(" ".join([*getattr(entry, "riders", ()), entry.description or ""]).split()),
        )
        for entry in pack.entries
    ]


def attempt(text):
    """The reading if there is one, and all that was said of it."""
    try:
        pack = read(text)
    except InvalidInputError as error:
        return None, str(error)
    return reading(pack), " ".join(warning for entry in pack.entries for warning in entry.warnings)


@settings(max_examples=400)
@given(st.sampled_from(TEXTS), FURNITURE, st.data())
def test_furniture_at_any_gap_changes_nothing_or_is_quoted(text, furniture, data):
    gap = data.draw(st.sampled_from([gap.start() for gap in re.finditer(r"\s", text)]))
    found, said = attempt(text[:gap] + furniture + text[gap + 1 :])
    assert found == reading(read(text)) or any(f'"{line}"' in said for line in furniture.split("\n") if line)


@pytest.mark.parametrize(
    ("whole", "broken"),
    [
        ("poison damage and", "poison\n249\ndamage and"),
        ("; Stage 2", ";\nBOOK OF BOGS 249\nStage 2"),
        ("DC 29", "DC\n29\n"),
    ],
)
def test_a_plain_page_break_or_a_wrapped_value_needs_no_warning(whole, broken):
    assert read(ITEM.replace(whole, broken, 1)) == read(ITEM)


@pytest.mark.parametrize("words", ["2d6 poison 249 damage", "clumsy 249 1", "dazed, 249", "249 clumsy 1", "clumsy 249"])
def test_a_stray_number_on_the_same_line_is_never_damage(words):
    [found] = read(f"Ink (poison) Will DC 9; Stage 1 {words} (1 day)").afflictions
    assert not [damage for damage in found.stages[0].damage if not damage.dice.terms]
    assert "249" in found.warnings[0]


def test_a_running_head_with_no_number_is_quoted_if_it_cuts_a_sentence():
    [found] = read(ITEM.replace("damage and", "damage and\nBook of Bogs\n", 1)).afflictions
    assert found.stages == read(ITEM).afflictions[0].stages
    assert '"Book of Bogs"' in found.warnings[0]


def test_a_name_may_end_in_a_number():
    assert [found.name for found in read(f"{ABILITY}\n\nFormula 409\npoison\nWill DC 9\nStage 1 dazed").entries] == [
        "Grey Marsh Cough",
        "Formula 409",
    ]


def test_a_footnote_mark_is_left_out():
    assert read(ITEM.replace("2d6 poison", "2d6 poison²")) == read(ITEM)


def test_a_word_that_cannot_be_stored_is_not_a_type_of_damage():
    [found] = read("Ink (poison) Will DC 9; Stage 1 1d6 rot½ damage (1 day)").afflictions
    assert (found.stages[0].damage, found.stages[0].note) == ((), "1d6 rot½ damage")


@pytest.mark.parametrize("width", range(34, 80, 3))
def test_a_capital_at_the_start_of_a_wrapped_line_does_not_cut_its_sentence(width):
    text = (
        "Crypt Cough (disease) Saving Throw DC 15 Fortitude; Stage 1 2d6 poison (1 day); Stage 2 drained 1 and regains "
        "half as many Hit Points from all healing (1 day); Stage 3 a –5-foot penalty to all Speeds (1 day)"
    )
    assert read(textwrap.fill(text, width, break_on_hyphens=False)) == read(text)
