"""How soon an action reaches every open page on an old campaign, and how much a heavy forecast slows a roll."""

import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path

import httpx
from measure import MALADY, report, side_by_side

from malady import Campaign

PLAYERS, FOES, FORECASTS, RUNS = 8, 12, 4, 101


def cast(path: Path, events: int) -> Campaign:
    """Twenty creatures in a fight, after a history of at least this many events."""
    campaign = Campaign.create(path, seed=1)
    campaign.add("Hero", count=PLAYERS, fort=7, hp=100_000)
    if events:
        campaign.enter("party", "A5")
        while events > 0:
            events -= len(campaign.advance("1 minute").events)
        campaign.leave("party")
        campaign.cure("party")
    campaign.add("Spider", count=FOES, hp=20, foe=True, venom="witchbrain")
    for name in campaign.status().creatures:
        campaign.set_stage(name, "rattler", 2)
    campaign.reorder("all")
    return campaign


def served(campaign: Campaign, stack: ExitStack) -> httpx.Client:
    command = [MALADY, "serve", "-c", str(campaign.path), "--port", "0", "--json"]
    server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
    stack.callback(server.terminate)
    port = json.loads(server.stdout.readline())["port"]
    return stack.enter_context(httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120))


def seated(campaign: Campaign, stack: ExitStack) -> Callable[[], None]:
    """Serve a campaign and connect every page. The job that is returned changes what each of them shows."""
    client = served(campaign, stack)

    def holding(who: int | None) -> dict[str, str]:
        return {"Authorization": f"Bearer {campaign.secret(who)}"}

    def page(path: str, who: int | None) -> Iterator[str]:
        response = stack.enter_context(client.stream("GET", path, headers=holding(who)))
        updates = (line for line in response.iter_lines() if line.startswith("data: "))
        next(updates)
        return updates

    heroes = [creature.id for creature in campaign.status().creatures.values() if not creature.sheet.foe]
    screen, phones = page("/gm/stream", None), [page("/play/stream", hero) for hero in heroes]
    gm, commands = holding(None), cycle(["damage", "heal"])

    def act() -> None:
        reply = client.post(f"/gm/do/{next(commands)}", data={"who": heroes, "amount": 1}, headers=gm)
        shown = f'data-revision=\\"{reply.json()["revision"]}\\"'
        next(update for update in screen if shown in update)
        for phone in phones:
            next(phone)

    return act


def slowing_by_forecasts(path: Path, stack: ExitStack) -> float:
    """The median roll while four heavy forecasts are kept in flight, against the median with none."""
    campaign = Campaign.create(path, seed=1)
    campaign.add("Sufferer", fort=7, hp=200)
    campaign.add("Roller", fort=7, own_dice=True)
    for affliction in ("rattler", "greenburn", "witchbrain"):
        campaign.set_stage("Sufferer", affliction, 1)
    campaign.enter("Sufferer", "R3")
    sufferer, roller = (creature.id for creature in campaign.status().creatures.values())
    client = served(campaign, stack)
    client.headers["Authorization"] = f"Bearer {campaign.secret()}"

    def roll() -> float:
        answer = {"who": roller, "check": campaign.expose(roller, "ashlung").pending["Roller"].id, "value": 20}
        start = time.perf_counter()
        client.post("/gm/do/roll", data=answer | {"by": "dice"}).raise_for_status()
        return time.perf_counter() - start

    def forecast() -> None:
        client.post("/gm/show/choices", data={"who": sufferer, "grade": "lesser"}).raise_for_status()

    forecast()
    quiet, busy = [], []
    with ThreadPoolExecutor(FORECASTS) as pool:
        for _ in range(3):
            quiet += [roll() for _ in range(RUNS)]
            asked = [pool.submit(forecast) for _ in range(FORECASTS)]
            while not all(each.done() and each.result() is None for each in asked):
                busy.append(roll())
    return statistics.median(busy) / statistics.median(quiet)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        new, old = (cast(Path(folder, f"{events}.malady"), events) for events in (0, 100_000))
        short, long = side_by_side(seated(new, stack), seated(old, stack), runs=RUNS)
        slowing = slowing_by_forecasts(Path(folder, "forecast.malady"), stack)
    report("An action reaching 9 pages after 100,000 events, against a new campaign", long / short, at_most=1.3)
    report("A roll with four heavy forecasts in flight, against none", slowing, at_most=1.5)
