"""An outbreak's days and its forecast, as tables."""

from malady.chances.outbreak.reports import OutbreakOdds, Plan, Range
from malady.model.duration import spoken
from malady.model.names import listed
from malady.views.odds.figures import percent
from malady.views.odds.odds_tables import Table
from malady.views.town import Town, meetings


def days(town: Town) -> Table:
    """A column that has been empty throughout is left out."""
    counts = {town.when(census): town.counts(census) for census in town.days}
    used = [column for column in range(len(town.headings)) if any(row[column] for row in counts.values())]
    rows = {day: [f"{row[column]:,}" for column in used] for day, row in counts.items()}
    return Table(f"{town.affliction}, day by day", [town.headings[column] for column in used], rows)


def forecast(odds: OutbreakOdds) -> Table:
    plans = odds.plans
    rows = {
        "Each case infects": [f"{plan.infects:,.1f}" for plan in plans],
        "It dies out": [percent(plan.dies_out) for plan in plans],
        "New cases": [_with_luck(plan.cases) for plan in plans],
        "Most sick at once": [_with_luck(plan.peak) for plan in plans],
        "Peak in": [spoken(plan.peak_in) if plan.peak_in else "—" for plan in plans],
    }
    if any(plan.dead.mean for plan in plans):
        rows["Dead"] = [_with_luck(plan.dead) for plan in plans]
    if any(plan.goes_on for plan in plans):
        rows[f"Not over in {spoken(odds.within)}"] = [percent(plan.goes_on) for plan in plans]
    note = (
        "It dies out if it ends with new cases numbering a tenth of the people or fewer. "
        f"Counts are averages, and luck keeps them within the brackets four times in five. They come from {odds.runs} "
        f"simulated runs, so each chance is good to {percent(odds.margin)}."
    ) + f" Left out: {listed(odds.left_out)}." * bool(odds.left_out)
    title = f"{odds.name} among {odds.people:,}. {meetings(odds.contagion)}, at DC {odds.dc}."
    return Table(title, [plan.label for plan in plans], rows, note)


def verdict(odds: OutbreakOdds) -> str | None:
    """Which plan saves the most lives or, if nobody dies, prevents the most cases."""
    idle, *others = odds.plans
    if not others:
        return None
    is_deadly = idle.dead.margin > 0

    def toll(plan: Plan) -> Range:
        return plan.dead if is_deadly else plan.cases

    best = min(others, key=lambda plan: toll(plan).mean)
    saved, what = toll(idle).mean - toll(best).mean, "deaths" if is_deadly else "cases"
    if saved <= max(toll(idle).margin + toll(best).margin, 0.5):
        return f"No plan here clearly lowers the number of {what}."
    return f"{best.label} does the most: about {saved:,.0f} fewer {what}."


def _with_luck(counts: Range) -> str:
    return f"{counts.mean:,.0f} ({counts.low:,}–{counts.high:,})"
