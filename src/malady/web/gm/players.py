"""Letting players in: who can reach the table, and each one's link."""

from malady.campaign.campaign import Campaign
from malady.web.board_layout import cards_and_crowds
from malady.web.fields import Fields
from malady.web.gm.creatures import chosen
from malady.web.gm.handlers import Reply, command, panel
from malady.web.render import render
from malady.web.site import LOOPBACK, PUBLIC_PORT, cloudflared
from malady.web.table import Table


@panel
def players(table: Table, fields: Fields) -> str:
    """Everyone's link but the foes' and a crowd's, or one creature's."""
    campaign, site, status = table.campaign, table.site, table.campaign.status()
    one = chosen(status, fields) if fields.flag("who") else None
    if site is None:
        return render("panels/no_server", creature=one, file=campaign.path.name)
    addresses = site.addresses()
    address = fields.text("address") if fields.text("address") in addresses else addresses[0]
    creatures = [one] if one else [creature for creature in cards_and_crowds(status)[0] if not creature.sheet.foe]
    return render(
        "panels/players",
        creature=one,
        links=[(creature, site.player_link(campaign.secret(creature.id), address)) for creature in creatures],
        gm_link=site.gm_link(campaign.secret(), address),
        site=site,
        address=address,
        addresses=addresses,
        has_no_network=site.lan and address == LOOPBACK,
        connected=table.connected,
        trouble=table.trouble,
        has_cloudflared=bool(cloudflared()),
        usual_port=PUBLIC_PORT,
    )


@command
def revoke(campaign: Campaign, fields: Fields) -> Reply:
    campaign.revoke(fields.who)
    return Reply()


@command
def revoke_gm(campaign: Campaign, fields: Fields) -> Reply:
    campaign.revoke()
    return Reply(secret=campaign.secret())
