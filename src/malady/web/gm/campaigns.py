"""The campaign as a whole: starting it, its house rules, its log and its backup."""

from malady.campaign.campaign import Campaign
from malady.campaign.outcome import Outcome
from malady.campaign.sample import start_sample_fight
from malady.data import games
from malady.model import limits
from malady.model.control_codes import spelt_out
from malady.model.duration import timestamp
from malady.model.errors import InvalidInputError
from malady.model.house_rules import RULE_HELP, spelt
from malady.views.log.moments import moments
from malady.views.log.narration import narrate
from malady.web.board_layout import cards_and_crowds
from malady.web.fields import Fields
from malady.web.gm.creatures import chosen
from malady.web.gm.handlers import Download, Reply, command, download, panel
from malady.web.render import render
from malady.web.table import Table

LOG_PAGE = 500
MOST_LOGGED = 20_000


@command
def create(campaign: Campaign, fields: Fields) -> Reply:
    Campaign.create(campaign.path, rules=fields.choice("preset", games.every()))
    return Reply()


@command
def sample(campaign: Campaign, fields: Fields) -> Reply:
    return Reply(start_sample_fight(campaign.path))


@command
def restore(campaign: Campaign, fields: Fields) -> Reply:
    if not fields.uploads:
        raise InvalidInputError("Choose the backup's file first.")
    Campaign.restore(fields.uploads[0].data, campaign.path)
    return Reply()


@panel
def campaigns(table: Table, fields: Fields) -> str:
    if table.storage is None:
        raise InvalidInputError("This table has one campaign. To open another, name its file when you start Malady.")
    return render("panels/campaigns", storage=table.storage)


@download
def backup(campaign: Campaign, fields: Fields) -> Download:
    # The pieces come from one SQLite transaction, which must stay on one thread.
    return Download(f"{campaign.path.stem}-backup.json", b"".join(campaign.backup()))


@panel
def settings(table: Table, fields: Fields) -> str:
    rules, offer = table.campaign.rules(), table.campaign.offer()
    values = {key: spelt(value) for key, value in rules.settings().items() if key in offer.house_rules}
    return render(
        "panels/settings", rules=rules, offer=offer, games=games.every().values(), values=values, help=RULE_HELP
    )


@command
def set_rules(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.set_rules({key: fields.text(key) for key in ("preset", *RULE_HELP) if key in fields.values})


@command
def remember(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.remember(fields.text("name"))


@panel
def log(table: Table, fields: Fields) -> str:
    last = fields.optional_number("last", "The number of events") or LOG_PAGE
    limits.within("The number of events", last, 1, MOST_LOGGED)
    one = chosen(table.campaign.status(), fields) if fields.flag("who") else None
    events = table.campaign.log(last, who=one.id if one else None)
    more = min(4 * last, MOST_LOGGED) if len(events) == last < MOST_LOGGED else None
    return render("panels/log", creature=one, moments=moments(narrate(events)), more=more)


@panel
def chat(table: Table, fields: Fields) -> str:
    party = [each for each in cards_and_crowds(table.campaign.status())[0] if not each.sheet.foe]
    return render("panels/chat", party=party, who=fields.optional_number("who", "A creature's id"))


@panel
def chat_message(table: Table, fields: Fields) -> str:
    recap = table.campaign.recap(fields.who if fields.flag("who") else None, earlier=fields.flag("earlier"))
    return render("panels/chat_message", text=recap.for_chat())


@download
def whole_log(campaign: Campaign, fields: Fields) -> Download:
    text = "".join(
        f"{timestamp(at)}  {f'{line.who}: ' if line.who else ''}{line.text}\n"
        for at, lines in moments(narrate(campaign.log(None)))
        for line in lines
    )
    return Download(f"{campaign.path.stem}-log.txt", spelt_out(text).encode())
