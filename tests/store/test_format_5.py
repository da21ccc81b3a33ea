"""What the migration from format 5 adds."""

from malady.store.migrations.format_5 import to_format_6


def test_a_coating_takes_the_features_that_its_bearer_had():
    sheet = {"kind": "sheet", "digest": "a", "body": {"name": "Vex", "features": ["Toxicologist"]}}
    commands = [
        {"definitions": [sheet], "world": {}},
        {"world": {"creatures": [{"sheet": {"$": "a"}, "coating": {"dc": 20}}, {"sheet": {"$": "a"}}]}},
    ]
    coated, bare = [*to_format_6(commands)][1]["world"]["creatures"]
    assert coated["coating"] == {"dc": 20, "features": ["Toxicologist"]}
    assert "coating" not in bare
