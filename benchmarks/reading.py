"""Reading grows in step with its input, and a vault imports at once."""

import random
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import MALADY, bare_imports, report, side_by_side

from malady.formats import Form, read, write

FORMS: tuple[Form, ...] = ("text", "markdown", "toml", "json")
NOTE = """\
---
tags:
- trait/injury
- trait/poison
---
# {name} *Item {level}*
[injury](rules/traits/injury.md "Injury")  [poison](rules/traits/poison.md "Poison")

- **Price** {level} gp
- **Bulk** L; **Usage** held in 2 hands

A bitter paste from the deep marshes. Its victims can't stop being [sickened](rules/conditions.md#Sickened).

```ad-inline-affliction
title: Saving Throw: DC {dc} Fortitude

- **Maximum Duration**: 6 rounds

## Stages

{stages}
```

*Source: The Wet Almanac p. {level}*
"""


def note(number: int) -> str:
    """A poison as an Obsidian vault keeps it."""
    rng = random.Random(number)
    stages = (
        f"**Stage {stage}** `{rng.randint(1, 9)}d{rng.choice((4, 6, 8))}` poison damage and "
        f"[{rng.choice(('sickened', 'clumsy', 'drained'))} {stage}](rules/conditions.md) (1 round)"
        for stage in (1, 2, 3)
    )
    level = rng.randint(1, 20)
    return NOTE.format(name=f"Marsh Venom No{number}", level=level, dc=15 + level, stages="\n\n".join(stages))


def reading(count: int, form: Form) -> Callable[[], object]:
    pack = read("\n".join(note(number).split("---\n")[-1] for number in range(count)))
    text = write(pack, form)
    assert len(read(text).afflictions) == count
    return lambda: read(text)


def importing(folder: Path, count: int, runs: int) -> Callable[[], object]:
    """Each run imports into a new campaign, so that nothing is already there."""
    vault = folder / "vault"
    vault.mkdir()
    for number in range(count):
        (vault / f"{number}.md").write_text(note(number), encoding="utf-8")
    campaigns = [folder / f"{run}.malady" for run in range(runs)]
    for campaign in campaigns:
        subprocess.run([MALADY, "-c", campaign, "new"], check=True, capture_output=True)
    unused = iter(campaigns)
    return lambda: subprocess.run([MALADY, "-c", next(unused), "import", vault], check=True, capture_output=True)


def main() -> None:
    for form in FORMS:
        few, many = side_by_side(reading(100, form), reading(1_000, form), runs=7)
        report(f"reading 1,000 blocks of {form} / reading 100", many / few, at_most=12)
    with tempfile.TemporaryDirectory() as folder:
        bare, vault = side_by_side(bare_imports, importing(Path(folder), 1_000, runs=7), runs=7)
    report("importing 1,000 Markdown files / bare imports", vault / bare, at_most=25)


if __name__ == "__main__":
    main()
