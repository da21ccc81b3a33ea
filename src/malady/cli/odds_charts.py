"""Odds as bars and small tables."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count

from malady.api.library import Harm
from malady.chances.reports import (
    Choice,
    Course,
    DCFit,
    Distribution,
    Forecast,
    Odds,
    SafeStay,
    ToxinOdds,
    ZoneOdds,
    at_least,
)
from malady.cli import terminal
from malady.cli.terminal import Row
from malady.model.affliction import Affliction
from malady.model.duration import spoken
from malady.model.names import counted
from malady.views import figures as words
from malady.views.figures import percent, roughly

_WIDTH = 24
_EIGHTHS = " ▏▎▍▌▋▊▉"
_MOST_BARS = 8

Figures = dict[str, str]
"""One column of a comparison, by the label of each row."""


def _bar(chance: float) -> str:
    whole, part = divmod(round(chance * _WIDTH * 8), 8)
    return f"{percent(chance):>4} {'█' * whole}{_EIGHTHS[part]}".rstrip()


def _chart(heading: str, bars: Mapping[str, float]) -> Iterator[Row]:
    yield heading, "", "heading"
    yield from ((f"  {label}", _bar(chance), "plain") for label, chance in bars.items())


def _stages(distribution: Distribution, stages: int, none: str) -> dict[str, float]:
    return {f"Stage {stage}" if stage else none: distribution.get(stage, 0.0) for stage in range(stages + 1)}


def _banded(distribution: Distribution, tail: float = 0.0) -> dict[str, float]:
    """A few bars: one a value if they fit, otherwise 0 and then round bands, of which the last is open."""
    if len(distribution) <= _MOST_BARS and not tail:
        return {str(value): chance for value, chance in distribution.items()}
    bars = {"0": distribution[0]} if 0 in distribution else {}
    if tail > sum(distribution.values()) - sum(bars.values()):
        return bars | {"More": 1 - sum(bars.values())}
    rest, top = 1 - distribution.get(0, 0.0), 1
    rare = tail + 0.03 * (rest - tail)
    for value, chance in distribution.items():
        if value and rest > rare:
            rest, top = rest - chance, value
    round_numbers = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(number for number in round_numbers if number * (_MOST_BARS - 2) >= top)
    for low in range(1, top + 1, width):
        chance = sum(distribution.get(value, 0.0) for value in range(low, low + width))
        if chance or len(bars) > (0 in distribution):
            bars[f"{low:,}–{low + width - 1:,}" if width > 1 else str(low)] = chance
    if more := tail + at_least(distribution, low + width):
        bars[f"{low + width:,}+"] = more
    return bars


def _against(report: Odds | ZoneOdds | DCFit | SafeStay) -> str:
    return f"{report.save.capitalize()} {report.modifier:+}"


def show_odds(report: Odds | ToxinOdds, harm: Harm) -> None:
    terminal.say_rows([*(_staged_rows(report) if isinstance(report, Odds) else _toxin_rows(report))])
    if isinstance(harm, Affliction) and (harm.riders or harm.outcomes or any(stage.note for stage in harm.track)):
        terminal.say('Its notes are not counted; "malady show" has them.', "quiet")
    for warning in harm.warnings:
        terminal.say(f"Warning: {warning}", "note")


def _staged_rows(report: Odds) -> Iterator[Row]:
    yield f"{report.name}: {_against(report)} against DC {report.dc}", "", "name"
    yield from _chart("Worst stage", _stages(report.worst_stage, report.stages, "Resists"))
    if report.mean_damage != 0:
        median, high = words.damage_at(report, report.median_damage), words.damage_at(report, report.p90_damage)
        heading = f"Damage: average {words.mean_damage(report)}, median {median}, 90th percentile {high}"
        yield from _chart(heading, _banded(report.damage, report.damage_tail))
    chances = {name.capitalize(): chance for name, chance in report.conditions.items()}
    if report.drops is not None:
        chances[f"Drops ({report.hp} HP)"] = report.drops
    if report.death:
        chances["Dies"] = report.death
    if report.clear is not None:
        chances[f"Clear in {spoken(report.within or 0)}"] = report.clear
    if chances:
        yield from _chart("Chances", chances)
    if report.mean_seconds != 0:
        yield _lasting(report), "", "heading"


def _lasting(report: Odds) -> str:
    caught = 1 - report.seconds.get(0, 0.0)
    figures = {
        "average": report.mean_seconds and caught and report.mean_seconds / caught,
        "median": report.median_seconds,
        "90th percentile": report.p90_seconds,
    }
    known = ", ".join(f"{what} {roughly(seconds)}" for what, seconds in figures.items() if seconds)
    if report.mean_seconds is None:
        return f"Lasts, if caught: {known}; it may never end" if known else "If caught, it may never end"
    return f"Lasts, if caught: {known}"


def _toxin_rows(report: ToxinOdds) -> Iterator[Row]:
    yield f"{report.name}: Endurance {report.endurance} against TN {report.tn}, Constitution {report.con}", "", "name"
    for what, distribution in (("Peak toxicity", report.peak_toxicity), ("Peak Fatigue", report.peak_fatigue)):
        if at_least(distribution, 1):
            yield from _chart(f"{what}: average {words.average(distribution)}", _banded(distribution))
    if at_least(report.wounds, 1):
        yield from _chart("Wounds", _banded(report.wounds))
    else:
        yield "One dose cannot wound.", "", "plain"


def show_zone(report: ZoneOdds) -> None:
    terminal.say(f"{spoken(report.stay)} in {report.zone}: {_against(report)} against DC {report.dc}", "name")
    bars = _stages(report.stage_on_leaving, report.stages, "Unharmed") | (
        {"Dead": report.death} if report.death else {}
    )
    terminal.say_rows([*_chart(f"{report.name} on leaving", bars)])


def show_safe_stay(safe: SafeStay) -> None:
    terminal.say(f"{safe.zone} at {_against(safe)}: {words.stay(safe)}", "name")
    what = f"chance of reaching stage {safe.stage} of {safe.name}"
    if not safe.seconds:
        after = "" if safe.seconds is None else f" A second check takes it past {percent(safe.risk)}."
        terminal.say(f"On entering, the {what} is {percent(safe.chance)}.{after}")
    else:
        after = "" if safe.or_longer else f" One more check takes it past {percent(safe.risk)}."
        terminal.say(f"By then the {what} is {percent(safe.chance)}.{after}")


def show_fit(fit: DCFit) -> None:
    terminal.say(f"{fit.name}: DC {fit.dc} comes nearest to {percent(fit.wanted)}", "name")
    bars = {f"DC {dc}": chance for dc, chance in fit.nearby.items()}
    terminal.say_rows([*_chart(f"Reaches stage {fit.stage} at {_against(fit)}", bars)])


def _course_figures(course: Course, hp: int | None, *, damage: bool, death: bool, timed: bool = True) -> Figures:
    figures = {}
    if death:
        figures["Dies"] = percent(course.death)
    if damage:
        figures["Average damage"] = words.mean_damage(course)
        figures["90th percentile"] = words.damage_at(course, course.p90_damage)
    if course.drops is not None and (damage or course.drops):
        figures[f"Drops ({hp} HP)"] = percent(course.drops)
    if timed:
        figures["Median length"] = words.time_at(course, course.median_seconds)
    if course.clear is not None:
        figures[f"Clear in {spoken(course.within or 0)}"] = percent(course.clear)
    return figures


def _figures_for(reports: Sequence[Course]) -> Callable[..., Figures]:
    """Figures with only the rows that tell any of these apart from nothing."""
    damage, death = any(each.mean_damage != 0 for each in reports), any(each.death for each in reports)
    return lambda course, hp, **more: _course_figures(course, hp, damage=damage, death=death, **more)


def _toxin_figures(report: ToxinOdds | Choice) -> Figures:
    return {
        "Average peak toxicity": words.average(report.peak_toxicity),
        "Highest toxicity": str(max(report.peak_toxicity)),
        "Wounded": percent(at_least(report.wounds, 1)),
    }


def _say_columns(headings: Sequence[str], columns: Sequence[Figures]) -> None:
    labels = dict.fromkeys(label for column in columns for label in column)
    terminal.say_table(("", *headings), [(label, *(column.get(label, "–") for column in columns)) for label in labels])


def show_comparison(pair: Sequence[Odds | ToxinOdds]) -> None:
    staged = [report for report in pair if isinstance(report, Odds)]
    figures, stages = _figures_for(staged), max((report.stages for report in staged), default=0)
    columns = []
    for report in pair:
        if isinstance(report, Odds):
            column = {"Save": f"{_against(report)}, DC {report.dc}"}
            for stage in range(1, stages + 1):
                chance = percent(at_least(report.worst_stage, stage))
                column[f"Reaches stage {stage}"] = chance if stage <= report.stages else "–"
            column |= figures(report, report.hp)
            columns.append(column | {name.capitalize(): percent(chance) for name, chance in report.conditions.items()})
        else:
            columns.append(_toxin_figures(report) | {"Average peak Fatigue": words.average(report.peak_fatigue)})
    _say_columns([report.name for report in pair], columns)


def show_table(reports: Mapping[str, Odds | ToxinOdds]) -> None:
    staged = [report for report in reports.values() if isinstance(report, Odds)]
    rows: dict[str, Figures] = {}
    for label, report in reports.items():
        if isinstance(report, ToxinOdds):
            rows[label] = _toxin_figures(report)
            continue
        row = rows[label] = {"Caught": percent(at_least(report.worst_stage, 1))}
        if any(each.mean_damage != 0 for each in staged):
            row |= {"Avg damage": words.mean_damage(report), "90th": words.damage_at(report, report.p90_damage)}
        if any(each.drops for each in staged):
            row["Drops"] = "–" if report.drops is None else percent(report.drops)
        if report.clear is not None:
            row["Clear"] = percent(report.clear)
        last = "Dies" if any(each.death for each in staged) else f"Stage {report.stages}"
        row[last] = _bar(report.death if last == "Dies" else report.worst_stage.get(report.stages, 0.0))
    first = next(iter(reports.values()))
    against = f"{first.save.capitalize()} DC {first.dc}" if isinstance(first, Odds) else f"TN {first.tn}"
    terminal.say(f"{first.name}: {against}", "name")
    terminal.say_table(("", *next(iter(rows.values()))), [(label, *row.values()) for label, row in rows.items()])


def show_forecast(forecast: Forecast) -> None:
    choices = forecast.choices
    if not choices:
        terminal.say(f"Nothing ails {forecast.creature}, so there is nothing to forecast.")
        return
    ahead = "from now on" if forecast.within is None else f"over the next {spoken(forecast.within)}"
    cases = [f"{name} {f'stage {stage}' if stage else 'to come'}" for name, stage in forecast.stages.items()]
    terminal.say(f"{forecast.creature}, {ahead}{': ' * bool(cases)}{', '.join(cases)}", "name")
    figures, brief, columns = _figures_for(choices), words.brief(forecast.stages), []
    for choice in choices:
        column = {}
        for name, present in forecast.stages.items():
            last = max(max(each.worst_stage[name]) for each in choices)
            which, lowest = (f"{brief[name]} reaches", last) if len(forecast.stages) > 1 else ("Reaches", 1)
            for stage in range(max(present + 1, lowest), last + 1):
                column[f"{which} stage {stage}"] = percent(at_least(choice.worst_stage[name], stage))
        column |= figures(choice, forecast.hp, timed=forecast.within is None and choice.mean_seconds != 0)
        if any(at_least(each.peak_toxicity, 1) for each in choices):
            column |= _toxin_figures(choice)
        if any(each.runs for each in choices):
            column["Margin"] = f"±{choice.margin:.0%}, {counted(choice.runs, 'run')}" if choice.runs else "exact"
        columns.append(column)
    _say_columns([choice.label for choice in choices], columns)
    if any(choice.runs for choice in choices):
        terminal.say("Too much is going on to solve exactly, so figures with a margin come from seeded runs.", "note")
