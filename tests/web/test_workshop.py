"""The workshop's warnings, its DC finder and its comparisons."""

import html
import re

import pytest
from playwright.sync_api import expect

import malady
from malady.views.figures import amount, percent
from malady.web.gm.appraisal import SUBJECT
from malady.web.gm.drafts import as_text
from tests.web.hosting import press

ODD = "Gloom (poison) Fortitude DC 15. Stage 1 1d6 poison (1 round). Stage 2 2d6 poison. Stage 3 3d6 poison (1 round)"


def form(entry, **typed):
    return SUBJECT | as_text(entry) | {"base": malady.write([entry], "json"), "replacing": entry.name} | typed


def shown(gm, fields):
    """The words beside the form."""
    page = gm.post("/gm/show/rework", data=fields).text.partition('id="results"')[2]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def test_an_edit_is_judged_afresh_as_it_is_typed_and_when_it_is_saved(campaign, gm):
    campaign.import_text(ODD)
    gloom = campaign.library().harm("Gloom")
    assert "No interval" in gloom.warnings[0]

    gm.post("/gm/do/save", data=form(gloom, name="Murk")).raise_for_status()
    murk = campaign.library().harm("Murk")
    assert murk.warnings == gloom.warnings

    edit = form(murk) | {"interval-2": "1 round", "conditions-1": "sickend 1"}
    assert "Did you mean sickened?" in shown(gm, edit)
    assert "No interval" not in shown(gm, edit)
    gm.post("/gm/do/save", data=edit).raise_for_status()
    [warning] = campaign.library().harm("Murk").warnings
    assert "Did you mean sickened?" in warning


def test_judging_changes_nothing_else(campaign, gm):
    for entry in campaign.library().entries():
        gm.post("/gm/do/save", data=form(entry)).raise_for_status()
        assert campaign.library().entry(entry.name) == entry


def test_the_dc_for_a_chance_is_found_and_used(table, campaign, visit):
    screen = visit(table.gm_link)
    press(screen, "Workshop")
    screen.get_by_label("Find the DC").fill("70")
    screen.get_by_label("Of stage").fill("1")
    # At +7, DC 22 is missed on a 14 or less.
    expect(screen.locator("#fit")).to_contain_text("DC 22 comes nearest: at +7, 70% reach stage 1.")
    press(screen, "Use DC 22 70%")
    expect(screen.get_by_role("button", name="Now DC 22")).to_have_attribute("aria-pressed", "true")
    press(screen, "Save to the compendium")
    expect(screen.get_by_role("dialog")).to_contain_text("Saved to the compendium.")
    assert campaign.library().harm("New affliction").dc == 22


def test_a_draft_is_compared_with_an_entry_of_its_kind(campaign, gm):
    library = campaign.library()
    ours, theirs = malady.odds("rattler", fort=7, dc=20), malady.odds("greenburn", fort=7)
    words = shown(gm, form(library.harm("rattler"), dc="20", rival="Greenburn Solvent"))
    assert "This draft Greenburn Solvent Save Fortitude +7, DC 20 Fortitude +7, DC 18" in words
    assert f"Reaches stage 3 {percent(ours.worst_stage[3])} {percent(theirs.worst_stage[3])}" in words
    assert f"Average damage {amount(ours.mean_damage)} {amount(theirs.mean_damage)}" in words

    sting, cordial = library.harm("thornback"), library.harm("widow")
    words = shown(gm, form(sting, rival=cordial.name))
    assert f"Points {library.cost(sting).total} {library.cost(cordial).total}" in words


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ({"wanted": "150"}, "No DC: Give a chance from 0 to 100."),
        ({"wanted": "half"}, "No DC: The chance must be a whole number"),
        ({"wanted": "50", "goal": "9"}, "Give a stage from 1 to 3."),
        ({"rival": "Thornback Sting"}, "Compare two of a kind."),
    ],
)
def test_a_question_with_no_answer_leaves_the_odds_on_show(campaign, gm, typed, refusal):
    words = shown(gm, form(campaign.library().harm("rattler"), **typed))
    assert refusal in words
    assert "Worst stage reached" in words
