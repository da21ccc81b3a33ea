"""Small random afflictions that between them use every field the engine acts on."""

from hypothesis import strategies as st

from malady import Affliction, Condition, Damage, Duration, HouseRules, Lock, Potency, Stage, Toxin


def some(kind, *texts, most=2):
    return st.lists(st.sampled_from(texts).map(kind.parse), max_size=most, unique=True).map(tuple)


def times(*texts):
    return st.sampled_from(texts).map(lambda text: text and Duration.parse(text))


CONDITIONS = some(
    Condition,
    *("sickened 1", "sickened 3", "frightened 2", "drained 1", "drained 2", "fatigued", "clumsy 2", "stunned 4"),
    *("dazed for 1d2 rounds", "sickened 2 for 2 rounds", "frightened 3 for 1d2 rounds", "drained 1 for 1 round"),
    *("drained +1", "sickened +2 on failure up to 5", "frightened +2"),
)
DAMAGE = some(Damage, "1 poison", "1d2 poison", "1d3-2 acid", "2 bleed", "1 persistent acid", "1d2 persistent acid")
LOCKS = some(Lock, "persistent damage", "frightened", "frightened below 1", most=1)


def stages(damage=DAMAGE, conditions=CONDITIONS, intervals=("1 round",) * 3 + ("2 rounds", "1d2 rounds", "9s", None)):
    stage = st.builds(
        Stage,
        damage=damage,
        conditions=conditions,
        interval=times(*intervals),
        locks=LOCKS,
        floor=st.sampled_from([False] * 5 + [True]),
    )
    fatal = st.sampled_from([(), (), (Stage(dead=True),)])
    return st.builds(lambda first, last: (*first, *last), st.lists(stage, min_size=1, max_size=3), fatal)


ANY_STAGES = stages()


def afflictions(
    name="Test", stages=ANY_STAGES, onsets=(None, "1 round", "1d2-1 rounds"), lasts=("3 rounds", "1d2 rounds")
):
    return st.builds(
        Affliction,
        name=st.just(name),
        traits=st.sampled_from([("poison",), ("poison", "virulent"), ("disease",), ("poison", "incapacitation")]),
        level=st.just(1),
        save=st.sampled_from(["fortitude", "fortitude", "reflex"]),
        dc=st.integers(12, 22),
        onset=times(*onsets),
        max_duration=times(*lasts),
        stages=stages,
        starts_at_one=st.booleans(),
    )


house_rules = st.builds(
    HouseRules,
    conditions_affect_saves=st.sampled_from([True, True, False]),
    disadvantage=st.sampled_from(["dice", "penalty"]),
    max_disadvantage=st.sampled_from([None, 0, 2]),
    duration_includes_onset=st.booleans(),
    dose_restarts_interval=st.booleans(),
    lingering=st.sampled_from([(), ("drained",), ("drained", "sickened", "frightened", "stunned")]),
    flat_dc=st.sampled_from([1, 2]),
    bleed_is_persistent=st.booleans(),
    toxicity_healed_per_day=st.integers(0, 3),
)

toxins = st.builds(
    Toxin,
    name=st.just("Dose"),
    type=st.just("injury"),
    onset=times(None, "1 round", "1d2 days"),
    tn=st.integers(0, 4),
    recurrence=st.integers(0, 4),
    interim=times("1 round", "1 day", "2 days", "1d3+10 hours"),
    toxicity=st.sampled_from(["1/0", "3/1", "6/0", "5/5"]).map(Potency.parse),
    fatigue=st.sampled_from([None, Potency(2, 1)]),
)
