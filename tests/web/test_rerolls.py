"""Putting a mistyped die right from the GM's screen."""

import re

from playwright.sync_api import expect

from malady import Potion
from tests.support import view
from tests.web.hosting import PHONE, card, player_link, press

OPEN = "Chill — Disease. Fortitude DC 20. Stage 1: Fatigued (1 hour); Stage 2: Clumsy 1 (1 hour)."
FATAL = "Doom — Poison. Fortitude DC 15. Stage 1: dead."


def test_each_reroll_names_its_check_and_the_typed_one_comes_first(table, campaign, visit):
    campaign.import_text(OPEN)
    campaign.import_text(OPEN.replace("Chill", "Creep"))
    campaign.set_stage("Mira", "Chill", 1)
    campaign.set_stage("Mira", "Creep", 1, hidden=True)
    campaign.advance("1 hour")
    screen, mira = visit(table.gm_link), visit(player_link(table, "Mira"), PHONE)
    mira.get_by_label("What does the die show?").fill("8")
    press(mira, "Send")
    screen.get_by_role("button", name="Reroll for Mira").click()
    expect(screen.locator("[data-do=reroll]")).to_contain_text(["against Chill", "against Creep"])
    screen.keyboard.type("18\n")
    expect(mira.locator("#news")).to_contain_text("18 + 6 = 24")
    expect(mira.locator("#news .newest")).not_to_contain_text("8 + 6 = 14")
    assert "Chill" not in view(campaign).afflictions

    press(card(screen, "Mira"), "Mira")
    screen.get_by_text("Reroll a check").click()
    press(screen.get_by_role("form", name="Reroll the Fortitude save against Creep"), "Crit fail")
    expect(screen.locator("#news")).to_contain_text("against Creep, DC 20: critical failure")
    expect(mira.locator("#character")).not_to_contain_text("Creep")


def test_a_die_that_killed_a_hero_is_rerolled(table, campaign, visit):
    campaign.import_text(FATAL)
    campaign.expose("Mira", "Doom")
    screen = visit(table.gm_link)
    screen.get_by_label("Mira’s roll").fill("2")
    screen.keyboard.press("Enter")
    expect(card(screen, "Mira")).to_contain_text("dead")
    press(screen, "Reroll for Mira")
    screen.get_by_label("The new roll").fill("12")
    screen.keyboard.press("Enter")
    expect(card(screen, "Mira").locator(".hp")).to_contain_text("30/30")


def test_a_pool_is_rerolled_with_successes(table, campaign, visit):
    campaign.expose("Mira", "damp")
    screen = visit(table.gm_link)
    press(screen.locator(".check"), "Fail")
    press(screen, "Reroll for Mira")
    screen.get_by_label("The new roll").fill("4")
    press(screen.get_by_role("dialog"), "Successes")
    expect(screen.locator("#news")).to_contain_text("4 from 5D")


def test_a_potion_given_in_secret_is_not_named_to_its_player(table, campaign, visit):
    campaign.save(Potion(name="Tonic", power=4, toxicity=2))
    screen = visit(table.gm_link)
    press(card(screen, "Mira"), "Afflict…")
    screen.get_by_label("Hidden from the player").check()
    screen.get_by_role("dialog").get_by_role("button", name=re.compile("^Tonic")).click()
    expect(screen.locator("#news")).to_contain_text("Tonic")
    assert "Tonic" not in repr(campaign.player_view("Mira"))
