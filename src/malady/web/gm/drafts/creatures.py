"""Writes and reads the workshop's form for a compendium creature's sheet."""

from msgspec.structs import replace

from malady.campaign import stats, venoms
from malady.compendium.library import Library
from malady.model.dice import Pool
from malady.model.names import checked, fold
from malady.model.saves import SAVES
from malady.model.sheet import Sheet, Venom
from malady.views.entries.sheets import facts
from malady.web.fields import Fields
from malady.web.gm import sheet_form
from malady.web.gm.drafts import benefits, text

_LISTS = ("features", "immune", "resist", "weak")
VENOM_FIELDS = ("venom", "venom_dc")


def as_text(sheet: Sheet) -> dict[str, str]:
    return {
        **benefits.as_text(sheet.benefits),
        **text.numbered({"venom": venom.name, "venom_dc": text.text_of(venom.dc)} for venom in sheet.carries),
        **{f"item-{save}": str(bonus) for save, bonus in sheet.item_bonuses.items()},
        **_lists_as_text(sheet),
    }


def _lists_as_text(sheet: Sheet) -> dict[str, str]:
    return {key: facts(sheet).get(key, "") for key in _LISTS}


def changes(base: Sheet, fields: Fields, library: Library) -> dict[str, object]:
    level, max_wounds = fields.number("level", "The level"), fields.optional_number("max_wounds", "The wound limit")
    retyped = [key for key, before in _lists_as_text(base).items() if fields.text(key) != before]
    typed = sheet_form.changes(Fields((key, fields.text(key)) for key in retyped), library)
    emptied: dict[str, object] = {key: {} if key in ("resist", "weak") else () for key in retyped}
    with_lists = stats.changed(base, emptied | typed, library.finder)
    return {
        **{save: fields.number(save, save.capitalize()) for save in SAVES},
        "level": level,
        "hp": fields.optional_number("hp", "Hit points"),
        "item_bonuses": {
            save: fields.number(f"item-{save}", "An item bonus") for save in SAVES if fields.flag(f"item-{save}")
        },
        "benefits": benefits.edited(base.benefits, fields),
        "con_modifier": fields.optional_number("con_modifier", "The Constitution modifier"),
        "channeling": fields.optional_number("channeling", "Channeling"),
        "medicine": fields.optional_number("medicine", "Medicine"),
        "traits": text.traits(fields, "traits", base.traits),
        **{key: getattr(with_lists, key) for key in _LISTS},
        "carries": tuple(_venom(base, fields, row, level, library) for row in text.filled_rows(fields, VENOM_FIELDS)),
        "con": fields.optional_number("con", "Constitution"),
        "endurance": text.parsed(Pool.parse, fields, "endurance"),
        "max_wounds": 1 if max_wounds is None else max_wounds,
        "max_fatigue": fields.optional_number("max_fatigue", "The Fatigue limit"),
        "character": fields.flag("character"),
    }


def _venom(base: Sheet, fields: Fields, row: int, level: int, library: Library) -> Venom:
    with text.blaming(f"Venom {row}"):
        name, dc = checked(fields.text(f"venom-{row}")), fields.optional(f"venom_dc-{row}")
        held = next((venom for venom in base.carries if fold(venom.name) == fold(name)), None)
        if held is None:
            venom = Venom(name=library.harm(name).name, level=level)
        else:
            venom = replace(held, level=level if held.level == base.level else held.level)
        if dc == text.text_of(venom.dc):
            return venom
        return replace(venom, dc=None if dc is None else venoms.dc_of(library.harm(venom.name), venom, dc))
