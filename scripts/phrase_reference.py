"""Writes the tables of phrases in docs/formats.md from the scanner's own. A test fails if they are out of date."""

import re
from pathlib import Path

from malady.formats.scanner.grammar import Change, Effect, Rule
from malady.formats.scanner.phrases import PHRASES

PAGE = Path(__file__).parent.parent / "docs" / "formats.md"
SECTIONS = {
    "In a stage": lambda phrase: isinstance(phrase, Effect) and phrase.place != "anywhere",
    "In a stage, or beside the stages": lambda phrase: isinstance(phrase, Effect) and phrase.place == "anywhere",
    "Beside the stages": lambda phrase: isinstance(phrase, Rule),
    "Copying a stage": lambda phrase: isinstance(phrase, Change),
}
TOP = "| Phrase | Words | Keys |\n| --- | --- | --- |\n"


def table(heading: str) -> str:
    return TOP + "".join(
        f"| {'' if index else phrase.name.capitalize()} | `{words}` | `{keys}` |\n"
        for phrase in filter(SECTIONS[heading], PHRASES)
        for index, (words, keys) in enumerate(phrase.examples.items())
    )


def page() -> str:
    text = PAGE.read_text(encoding="utf-8")
    for heading in SECTIONS:
        start = text.index(TOP, text.index(f"### {heading}\n"))
        text = text[:start] + re.sub(r"(?:\|.*\n)+", lambda _, heading=heading: table(heading), text[start:], count=1)
    return text


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
