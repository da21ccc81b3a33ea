"""Reads the workshop's forms for a toxin and for a potion."""

from malady.model.duration import Duration
from malady.model.toxin import TOXIN_TYPES, Potency, Potion, Toxin
from malady.web.fields import Fields
from malady.web.gm.drafts.text import line, parsed

TOXIN = Toxin(name="New toxin", type="injury", tn=3, recurrence=2, interim=Duration(1, "round"), toxicity=Potency(2, 1))
POTION = Potion(name="New potion", power=6, toxicity=2)


def toxin_changes(fields: Fields) -> dict[str, object]:
    return {
        "type": fields.choice("type", TOXIN_TYPES),
        "kind": fields.choice("kind", ("poison", "disease")),
        "onset": parsed(Duration.parse, fields, "onset"),
        "tn": fields.number("tn", "The TN"),
        "recurrence": fields.optional_number("recurrence", "The recurrence") or 0,
        "interim": parsed(Duration.parse, fields, "interim"),
        "toxicity": parsed(Potency.parse, fields, "toxicity"),
        "fatigue": parsed(Potency.parse, fields, "fatigue"),
        "warnings": (),
    }


def potion_changes(base: Potion, fields: Fields) -> dict[str, object]:
    return {
        "effect": line(fields, "effect", base.effect),
        "power": fields.number("power", "The power"),
        "toxicity": fields.optional_number("toxicity", "The toxicity") or 0,
        "buys": fields.choice("buys", ("power", "cost")),
    }
