"""An outbreak's forecast for a village and a city, and sixty days of one in play."""

import subprocess
import tempfile
from functools import partial
from pathlib import Path

from measure import MALADY, bare_imports, cpu_seconds, report, side_by_side

import malady

PLAGUE = (
    "Red Spot (disease) Survivors are immune for 1 year. Saving Throw DC 16 Fortitude; Onset 1d2 days; "
    "Stage 1 fatigued (1 day); Stage 2 enfeebled 1 (1 day); Stage 3 enfeebled 2 and sickened 1 (2 days); Stage 4 dead"
)


def forecast(folder, people):
    question = f"outbreak-odds plague.txt --contacts 1.5 --every 1d --fort 4 --people {people}"
    subprocess.run([MALADY, *question.split()], cwd=folder, check=True, capture_output=True)


def town(folder, people):
    campaign = malady.Campaign.create(Path(folder, f"{people}.malady"), rules="pf2e", seed=1)
    campaign.import_text(PLAGUE)
    campaign.add("Docker", count=people, fort=4)
    campaign.outbreak("Red Spot", "dockers", contacts=1.5, every="1 day", cases=people // 20)
    return campaign


def sixty_days(campaign):
    campaign.advance("60 days")
    assert campaign.status("Docker 1").clock == 60 * 86_400
    campaign.undo()


def main():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "plague.txt").write_text(PLAGUE, encoding="utf-8")
        asked = (partial(forecast, folder, people) for people in (100, 100_000))
        bare, village, city = side_by_side(bare_imports, *asked, runs=3, clock=cpu_seconds)
        report("An outbreak's forecast for 100, against bare imports", village / bare, at_most=10)
        report("For 100,000, against 100", city / village, at_most=2)
        played = (partial(sixty_days, town(folder, people)) for people in (100, 1_000))
        small, large = side_by_side(*played, runs=3, clock=cpu_seconds)
        report("Sixty days of an outbreak for 1,000, against 100", large / small, at_most=12)


if __name__ == "__main__":
    main()
