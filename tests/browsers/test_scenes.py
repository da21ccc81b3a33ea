"""A GM's scene and a player's scene, in each browser."""

from tests.browsers.window import ENTER, ESCAPE
from tests.support import AGUE, view
from tests.web.hosting import player_link


def test_a_gm_adds_a_hero_pastes_a_disease_and_runs_a_fight(window, table, campaign):
    campaign.add("Snake", hp=12, foe=True, venom="rattler")
    window.driver.set_window_rect(width=1440, height=1000)
    window.go(table.gm_link)
    window.press("Add creature")
    window.type("#joining [name=hp]", "30")
    window.type("#joining [name=name]", f"Mira{ENTER}")
    window.see(".card", "Mira")

    window.press("Paste")
    window.type("#pasting textarea", AGUE.replace("—", "-"))
    window.see("#understood", "Fen Ague")
    window.driver.refresh()
    window.see(".kept")
    window.press("Save", "#understood")
    window.see("#panel-title", "Fen Ague")
    window.press("×", "dialog")

    window.press("Initiative…")
    window.type("#initiative-1", "20")
    window.type("#initiative-2", f"10{ENTER}")
    window.press("Mira", ".acting .bites")
    window.type(".check input[type=number]", "12")
    window.press("Roll", ".check")
    window.see("#news", "12 + 0 = 12")
    window.see("#card-2", "Rattler's Bleed")

    window.press("Forecast", "#card-2")
    window.see("dialog th", "Do nothing")
    window.type("dialog [name=within]", ESCAPE)
    window.press("12/12", "#card-1")
    window.type("#amount-1", f"12{ENTER}")
    window.see("#card-1", "dead")
    window.press("Undo")
    window.see("#card-1", "12/12")
    assert window.fits()
    assert campaign.library().harm("Fen Ague").dc == 23


def test_a_player_mistypes_a_die_rolls_and_feels_a_hidden_disease(window, table, campaign):
    campaign.add("Mira", fort=7, hp=30, own_dice=True)
    campaign.import_text(AGUE)
    window.driver.set_window_rect(width=500, height=900)
    window.go(player_link(table, "Mira"))
    window.see("#feelings", "No symptoms")

    campaign.expose("Mira", "rattler")
    window.type(".ask [name=value]", f"55{ENTER}")
    window.see("#error", "from 1 to 20")
    window.see(".ask [name=value]").clear()
    window.type(".ask [name=value]", "5")
    window.driver.refresh()
    window.see(".ask [name=value]", "5")
    window.press("Send")
    window.see("#news", "5 + 7 = 12")
    window.see("#ailments", "Rattler's Bleed")

    campaign.advance("1 round")
    window.press("Roll for me")
    window.see("#news .line:first-child", "vs DC 17")
    window.see("#character:not(:has(.ask))")
    assert view(campaign).pending is None

    campaign.set_stage("Mira", "Fen Ague", 2, hidden=True)
    window.see("#feelings", "Enfeebled 2")
    assert "Ague" not in window.run("return document.body.innerHTML")
    assert window.fits()
