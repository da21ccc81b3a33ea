import pytest

from malady import AmbiguousNameError, UnknownNameError
from malady.model.names import find

NAMES = {name: name for name in ("Rattler's Bleed", "Gravemeat Rot", "Rotgut", "A3", "A3-high", "Éowyn", "Spider 10")}


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("RATTLER’S  bleed", "Rattler's Bleed"),
        ("rat", "Rattler's Bleed"),
        ("bleed", "Rattler's Bleed"),
        ("a3", "A3"),
        ("high", "A3-high"),
        ("eowyn", "Éowyn"),
    ],
)
def test_a_name_is_found_whole_or_by_prefix_or_word(typed, name):
    assert find(typed, NAMES, "entry") == name


def test_a_word_and_a_prefix_that_disagree_are_ambiguous():
    with pytest.raises(AmbiguousNameError, match="Gravemeat Rot or Rotgut"):
        find("rot", NAMES, "entry")


@pytest.mark.parametrize("typed", ["ratler", "blee"])
def test_a_near_miss_is_suggested_and_never_taken(typed):
    with pytest.raises(UnknownNameError, match="Did you mean Rattler's Bleed"):
        find(typed, NAMES, "entry")


@pytest.mark.parametrize("typed", ["", "Spider 1"])
def test_neither_nothing_nor_part_of_a_number_is_a_prefix(typed):
    with pytest.raises(UnknownNameError):
        find(typed, NAMES, "entry")
