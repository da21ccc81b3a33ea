"""An outbreak at a glance: its counts day by day, and a summary to read aloud."""

from itertools import zip_longest

from msgspec import Struct

from malady.model.duration import DAY, spoken, timestamp
from malady.model.names import listed
from malady.rules.state.outbreak import Census, Contagion, Outbreak
from malady.rules.state.world import World


class Town(Struct, frozen=True, kw_only=True):
    affliction: str
    dc: int
    contagion: Contagion
    members: list[int]
    terms: str
    summary: str
    days: list[Census]
    """Oldest first. The last is how things stand now."""

    @property
    def headings(self) -> list[str]:
        stages = [f"Stage {stage}" for stage in range(1, len(self.days[-1].stages))]
        return ["Well", "In onset", *stages, "Recovered", "Dead"]

    def counts(self, census: Census) -> list[int]:
        """One for each heading."""
        stages = [count for _, count in zip_longest(self.days[-1].stages, census.stages, fillvalue=0)]
        last = len(self.days[-1].stages) - 1
        return [census.well, *stages[:last], sum(stages[last:]), census.recovered, census.dead]

    def when(self, census: Census) -> str:
        is_daily = self.contagion.every >= DAY and (census.at - self.days[0].at) % DAY == 0
        return f"Day {census.at // DAY + 1:,}" if is_daily else timestamp(census.at).capitalize()


def town(world: World, outbreak: Outbreak) -> Town:
    earlier = (census for census in outbreak.history if census.at < world.clock)
    days = [*earlier, outbreak.census(world.creatures, world.clock)]
    return Town(
        affliction=outbreak.affliction.name,
        dc=outbreak.dc,
        contagion=outbreak.contagion,
        members=outbreak.members,
        terms=terms(outbreak),
        summary=_summary(outbreak.affliction.name, days),
        days=days,
    )


def terms(outbreak: Outbreak) -> str:
    order = outbreak.contagion.quarantine_from
    return f"{meetings(outbreak.contagion)}, at DC {outbreak.dc}." + f" Quarantine from stage {order}." * bool(order)


def meetings(contagion: Contagion) -> str:
    who = f"Each case at stage {listed(map(str, contagion.stages), 'or')}" if contagion.stages else "Each case"
    others = f"{contagion.contacts:g} other{'s' * (contagion.contacts != 1)}"
    return f"{who} meets {others} every {spoken(contagion.every).removeprefix('1 ')}"


def _summary(name: str, days: list[Census]) -> str:
    now, peak = days[-1], max(days, key=lambda census: census.sick)
    people = now.well + now.sick + now.recovered + now.dead
    opening = f"After {spoken(now.at - days[0].at)}, " if now.at > days[0].at else ""
    sick = f"{now.sick:,} of {people:,} {'has' if now.sick == 1 else 'have'}" if now.sick else f"none of {people:,} has"
    trend = ""
    if days[1:] and now.sick and (change := now.sick - days[-2].sick):
        trend = f", {abs(change):,} {'more' if change > 0 else 'fewer'} than {spoken(now.at - days[-2].at)} ago"
    rest = [
        f"{count:,} {one if count == 1 else several}"
        for count, one, several in (
            (now.recovered, "has recovered", "have recovered"),
            (now.dead, "is dead", "are dead"),
            (now.quarantined, "is in quarantine", "are in quarantine"),
            (now.well, "has never had it", "have never had it"),
        )
        if count
    ]
    text = f"{opening}{sick} {name}{trend}." + f" {listed(rest)}." * bool(rest)
    if peak.sick > now.sick:
        text += f" It was worst on day {peak.at // DAY + 1:,}, with {peak.sick:,} sick."
    return text[0].upper() + text[1:]
