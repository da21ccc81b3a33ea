"""What players may be told of the latest results, and how that is written for a chat."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from malady import Campaign, Line, Recap
from malady.model import limits
from tests.support import AGUE


@pytest.fixture
def game(tmp_path):
    campaign = Campaign.create(tmp_path / "a.malady", rules="pf2e", seed=1)
    campaign.import_text(AGUE)
    for name in ("Mira", "Tam"):
        campaign.add(name, fort=7, hp=30, own_dice=True)
    campaign.add("Snake", hp=12, foe=True)
    return campaign


def test_the_party_hears_open_results_and_who_owes_a_roll(game):
    game.add("Docker", count=20)
    game.expose("all", "rattler")
    game.roll("Mira", 20)
    assert game.recap().for_chat().splitlines() == [
        "**Mira**",
        "Fortitude save against Rattler's Bleed: 20 + 7 = 27 vs DC 17: critical success (natural 20)",
        "",
        "**To roll**",
        "**Tam**: Fortitude save against Rattler's Bleed: d20+7 vs DC 17",
    ]


def test_only_her_own_message_has_her_symptoms_and_none_has_a_hidden_check(game):
    game.set_rules({"hidden_checks": "gm"})
    game.set_stage("Mira", "ague", 2, hidden=True)
    game.advance("1 day")
    assert game.status().creatures["Mira"].pending
    assert game.recap("Mira").for_chat().startswith("**Mira**\nNew symptom: ")
    assert not re.search("Ague|roll", game.recap("Mira").for_chat())
    assert game.recap().for_chat() == game.recap("Tam").for_chat() == "Nothing has happened yet."


def test_hiding_a_case_or_undoing_takes_its_lines_back(game):
    game.set_stage("Mira", "ague", 2)
    assert "Ague" in game.recap().for_chat()
    game.hide("Mira")
    assert "Ague" not in game.recap(earlier=True).for_chat()
    game.damage("Tam", 3)
    game.undo()
    assert game.recap().lines == []


def test_the_latest_are_the_last_moments_or_in_a_fight_the_last_rounds(game):
    game.damage("Mira", 1)
    game.advance("1 round")
    game.damage("Tam", 2)
    assert [line.who for line in game.recap().lines] == ["Tam"]
    assert [line.who for line in game.recap(earlier=True).lines] == ["Mira", "Tam"]
    game.advance("1 hour")
    game.reorder(["Mira", "Tam"])
    game.next_turn()
    game.damage(["Mira", "Tam"], 3)
    assert {line.who for line in game.recap().lines} == {"Mira", "Tam"}
    assert "_Day 1, 00:00:06_" in game.recap(earlier=True).for_chat()


def test_the_command_line_prints_either(cli):
    for line in ("new --seed 1", "add @everyone --hp 30 --own-dice", "stage everyone rattler 1 --hidden"):
        cli(line)
    assert "Rattler" in cli("log")
    assert "bleed damage" in cli("log @everyone --player")
    assert "Rattler" not in cli("log @everyone --player")
    assert cli("log @everyone --chat").startswith("**@\u200beveryone**\n")
    assert "leave out -n" in cli.refusal("log --chat -n 3")


PIECES = ["@everyone", "<@&1>", "#general", "https://a.test", "discord.gg/a", ":skull:", "[a](b)", "1.", "2)", "Mira"]
PIECES += ["**", "~~", "||", *"_`\\>-+#🜏"]
words = st.lists(st.sampled_from([*PIECES, " ", "\n"]), min_size=1, max_size=6).map("".join).filter(str.strip)


@given(words, words)
def test_a_name_stays_text(name, text):
    message = Recap(lines=[Line(at=0, who=name, text=text)], owed={}).for_chat()
    assert not re.search(r"@(?!\u200b)|#\w|://|:skull|\.gg|\|\|", message)
    [_, paragraph, _] = MarkdownIt("commonmark").enable("strikethrough").parse(message.partition("\n")[2])
    assert {token.type for token in paragraph.children} == {"text"}
    assert "".join(token.content for token in paragraph.children).replace("\u200b", "") == " ".join(text.split())
    assert re.sub(r"\\(.)|\u200b", r"\1", message.partition("\n")[0]) == f"**{' '.join(name.split())}**"


@pytest.mark.parametrize("owing", [0, 2, 200])
def test_a_message_fits_and_keeps_the_rolls_and_then_the_newest_lines(owing):
    lines = [Line(at=60 * number, who="🜏" * 20, text=f"{number} damage.") for number in range(300)]
    message = Recap(lines=lines, owed={f"Hero {number}": "A save" for number in range(owing)}).for_chat()
    assert limits.CHAT_LENGTH - 100 < len(message.encode("utf-16-le")) // 2 <= limits.CHAT_LENGTH
    assert ("299 damage" in message, "Hero 1**" in message) == (owing < 200, owing > 0)
    assert message.endswith("others.") == (owing == 200)
