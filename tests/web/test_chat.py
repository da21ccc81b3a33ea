from playwright.sync_api import expect

from tests.web.hosting import press


def test_the_partys_message_or_one_players_is_copied(table, campaign, visit):
    campaign.set_stage("Mira", "ashlung", 2, hidden=True)
    screen = visit(table.gm_link, permissions=["clipboard-read", "clipboard-write"])
    press(screen, "For chat…")
    campaign.expose("Tam", "rattler")
    for label, who in {"The whole party": None, "Mira alone": "Mira"}.items():
        screen.get_by_label("What may be known by").select_option(label=label)
        expect(screen.get_by_label("The message")).to_have_value(campaign.recap(who).for_chat())
        press(screen, "Copy")
        assert screen.evaluate("navigator.clipboard.readText()") == campaign.recap(who).for_chat()
