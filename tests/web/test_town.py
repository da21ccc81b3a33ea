"""A plague run from the GM's screen, with a healer on a phone."""

from urllib.parse import urljoin

from playwright.sync_api import expect

from malady import Campaign
from tests.web.hosting import DESKTOP, PHONE, card, player_link, press, serving

SPOT = "Red Spot (disease) Saving Throw DC 60 Fortitude; Stage 1 fatigued (1 week); Stage 2 fatigued (1 week)"


def test_a_gm_starts_an_outbreak_and_a_healer_doses_the_sick(tmp_path, browser):
    campaign = Campaign.create(tmp_path / "town.malady", rules="pf2e", seed=1)
    campaign.import_text(SPOT)
    campaign.add("Kyra", own_dice=True, medicine=9)
    campaign.add("Docker", count=30)
    with serving(campaign.path) as table, browser.new_context(**DESKTOP) as desk, browser.new_context(**PHONE) as hand:
        gm, phone = desk.new_page(), hand.new_page()
        gm.goto(table.site.gm_link(table.gm_secret))
        phone.goto(player_link(table, "Kyra"))
        expect(phone.locator("#feelings")).to_be_visible()
        expect(phone.locator(".deed")).to_have_count(0)
        gm.locator("#found").get_by_text("Red Spot").first.click()
        press(gm, "Outbreak…")
        gm.locator("#spreading [name=pick]").fill("20 dockers")
        expect(gm.locator("#outbreak-odds")).to_contain_text("Each case infects")
        press(gm, "Start the outbreak")
        expect(gm.locator("#felt")).to_contain_text("1 of 20 has Red Spot")
        campaign.advance("1 day")
        campaign.give("Kyra", 2, "antiplague")
        phone.get_by_label("To whom").select_option("Docker 1")
        press(phone, "Dose them")
        expect(card(gm, "Kyra")).to_contain_text("× 1")
        assert campaign.status().creatures["Docker 1"].boosts
        press(gm, "Forecast and quarantine…")
        gm.get_by_label("Quarantine from stage 1").click()
        expect(gm.locator("#panel")).to_contain_text("2 are in quarantine")
        campaign.set_rules({"player_actions": False})
        expect(phone.locator(".deed button")).to_have_count(0)
        refused = desk.request.post(
            urljoin(phone.url, "play/act"),
            form={"deed": "use", "item": "Antiplague (lesser)"},
            headers={"Authorization": f"Bearer {campaign.secret('Kyra')}"},
        )
        assert (refused.status, campaign.status().creatures["Kyra"].supplies) == (409, {"Antiplague": 1})
