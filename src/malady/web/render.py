"""Templates, and the filters they use. Everything is escaped; no template marks anything safe."""

from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined

from malady.chances.reports import at_least
from malady.model.duration import spoken, timestamp
from malady.model.names import counted, listed
from malady.rules.toxins.toxicity import DAILY_HEALING
from malady.views.crowds import harm_taken, roll_call
from malady.views.entries import conditions, features, sheets, stage_words
from malady.views.entries.outlines import kind_of, outline
from malady.views.odds import figures, odds_tables, outbreak_tables
from malady.web import charts
from malady.web.board_layout import cards_and_crowds


def render(template: str, **context: object) -> str:
    return _environment.get_template(f"{template}.html").render(context)


def _panel(panel: str, /, **query: object) -> str:
    return f"{panel}?{urlencode(query, doseq=True)}"


def _qr_code(link: str) -> str:
    import segno

    return segno.make_qr(link).svg_data_uri(scale=4, border=3, light="#fff")


def _sentence(text: str) -> str:
    """Unlike `capitalize`, this leaves names alone."""
    return text[:1].upper() + text[1:]


_environment = Environment(
    loader=PackageLoader("malady.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.globals.update(
    panel=_panel,
    words=figures,
    tables=odds_tables,
    outbreak_tables=outbreak_tables,
    charts=charts,
    cards_and_crowds=cards_and_crowds,
    DAILY_HEALING=DAILY_HEALING,
    gm_sheets=["screen", "cards", "panels", "compendium", "charts", "curve", "workshop", "printed"],
    zip=zip,
)
_environment.globals.update(
    condition_words=conditions, effect_words=stage_words, feature_words=features, sheet_words=sheets
)
_environment.filters.update(
    at_least=at_least,
    counted=counted,
    harm_taken=harm_taken,
    kind=kind_of,
    listed=listed,
    outline=outline,
    percent=figures.percent,
    qr_code=_qr_code,
    roll_call=roll_call,
    sentence=_sentence,
    spoken=spoken,
    timestamp=timestamp,
)
