"""Format 5, and its migration to format 6. Its tables are those of format 2.

In format 5 a coating went by its bearer's features.
"""

from collections.abc import Iterable, Iterator

from malady.store.migrations.format_1 import Plain


def to_format_6(commands: Iterable[Plain]) -> Iterator[Plain]:
    features: dict[str, list[str]] = {}
    for command in commands:
        for definition in command.get("definitions", []):
            if definition["kind"] == "sheet":
                features[definition["digest"]] = definition["body"].get("features", [])
        for creature in command["world"].get("creatures", []):
            if coating := creature.get("coating"):
                sheet = creature["sheet"]
                coating["features"] = features[sheet["$"]] if "$" in sheet else sheet.get("features", [])
        yield command
