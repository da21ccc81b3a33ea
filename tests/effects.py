"""Short ways to build afflictions with effects, without going through the reader."""

from malady import Affliction, Condition, Damage, DealDamage, Duration, GiveCondition, Stage


def time(text):
    return Duration.parse(text)


def hurt(text):
    return DealDamage(damage=Damage.parse(text))


def give(text, **more):
    return GiveCondition(condition=Condition.parse(text), **more)


def stage(*effects, lasts="1 day"):
    return Stage(effects=effects, interval=lasts and time(lasts))


def ailment(*stages, name="Blight", traits=("disease",), **more):
    return Affliction(name=name, traits=traits, stages=stages, **({"dc": 15} | more))
