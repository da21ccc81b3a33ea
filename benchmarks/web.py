"""How soon an action reaches every open page on an old campaign, and how much forecasts or strangers slow a roll."""

import asyncio
import json
import re
import secrets
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import count, cycle
from multiprocessing import Process
from pathlib import Path

import httpx
from measure import MALADY, report, side_by_side

from malady import Campaign

PLAYERS, FOES, FORECASTS, RUNS = 8, 12, 4, 101
LINGERING, GUESSES_A_SECOND = 200, 200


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


def started(campaign: Campaign, stack: ExitStack, *options: str) -> tuple[subprocess.Popen, dict]:
    command = [MALADY, "serve", "-c", str(campaign.path), "--port", "0", "--json", *options]
    server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
    stack.callback(server.terminate)
    return server, json.loads(server.stdout.readline())


def client_of(port: int, stack: ExitStack) -> httpx.Client:
    return stack.enter_context(httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120))


def served(campaign: Campaign, stack: ExitStack) -> httpx.Client:
    return client_of(started(campaign, stack)[1]["port"], stack)


def updates(client: httpx.Client, path: str, secret: str) -> Iterator[str]:
    seen = ""
    while True:
        response = client.get(path, params={"seen": seen}, headers={"Authorization": f"Bearer {secret}"})
        if response.raise_for_status().status_code == 200:
            seen = response.json()["mark"]
            yield response.json()["html"]


def seated(campaign: Campaign, stack: ExitStack) -> Callable[[], None]:
    """Serve a campaign and connect every page. The job that is returned changes what each of them shows."""
    client = served(campaign, stack)

    heroes = [creature.id for creature in campaign.status().creatures.values() if not creature.sheet.foe]
    screen, phones = updates(client, "/gm/live", campaign.secret()), []
    phones += [updates(client, "/play/live", campaign.secret(hero)) for hero in heroes]
    for page in (screen, *phones):
        next(page)
    gm, commands = {"Authorization": f"Bearer {campaign.secret()}"}, cycle(["damage", "heal"])

    def act() -> None:
        reply = client.post(f"/gm/do/{next(commands)}", data={"who": heroes, "amount": 1}, headers=gm)
        shown = f'data-revision="{reply.json()["revision"]}"'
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


def pester(port: int) -> None:
    """Keep idle and slow connections open, and try wrong secrets at a steady rate, each on a new connection."""

    async def linger(is_slow: bool) -> None:
        while True:
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            with suppress(OSError), closing(writer):
                writer.write(b"GET /play HTTP/1.1\r\nX: " * is_slow)
                while not reader.at_eof():
                    await asyncio.sleep(1)
                    writer.write(b"x" * is_slow)
                    await writer.drain()

    async def guess() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        with suppress(OSError), closing(writer):
            headers = f"Host: localhost\r\nAuthorization: Bearer {secrets.token_urlsafe(18)}\r\n"
            writer.write(f"GET /play/live HTTP/1.1\r\n{headers}\r\n".encode())
            await reader.read(1000)

    async def all_of_them() -> None:
        async with asyncio.TaskGroup() as group:
            for number in range(LINGERING):
                group.create_task(linger(number % 2 == 0))
            for due in count(time.monotonic(), 1 / GUESSES_A_SECOND):
                await asyncio.sleep(due - time.monotonic())
                group.create_task(guess())

    asyncio.run(all_of_them())


def slowing_by_strangers(path: Path, stack: ExitStack) -> tuple[float, float]:
    """A player's median roll among strangers against that with none, and the server's memory late in that and early."""
    campaign = Campaign.create(path, seed=1)
    campaign.add("Roller", fort=30, own_dice=True)
    server, said = started(campaign, stack, "--public-url", "https://example.test", "--public-port", "0")
    phone, secret = client_of(said["public_port"], stack), campaign.secret("Roller")
    pages = updates(phone, "/play/live", secret)

    def roll() -> float:
        time.sleep(0.1)  # A link has a pace of its own, which must not hide the strangers' doing.
        campaign.expose("Roller", "ashlung")
        ticket = next(found[1] for page in pages if (found := re.search('name="check" value="(.+?)"', page)))
        start = time.perf_counter()
        answer = {"check": ticket, "value": 20}
        phone.post("/play/roll", data=answer, headers={"Authorization": f"Bearer {secret}"}).raise_for_status()
        next(pages)
        return time.perf_counter() - start

    def memory() -> int:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.pid)]))

    quiet = [roll() for _ in range(30)]
    strangers = Process(target=pester, args=(said["public_port"],), daemon=True)
    strangers.start()
    busy, early = [roll() for _ in range(30)], memory()
    busy, late = busy + [roll() for _ in range(60)], memory()
    assert strangers.is_alive()
    strangers.terminate()
    return statistics.median(busy) / statistics.median(quiet), late / early


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        new, old = (cast(Path(folder, f"{events}.malady"), events) for events in (0, 100_000))
        short, long = side_by_side(seated(new, stack), seated(old, stack), runs=RUNS)
        slowing = slowing_by_forecasts(Path(folder, "forecast.malady"), stack)
        crowding, growth = slowing_by_strangers(Path(folder, "public.malady"), stack)
    report("An action reaching 9 pages after 100,000 events, against a new campaign", long / short, at_most=1.3)
    report("A roll with four heavy forecasts in flight, against none", slowing, at_most=1.5)
    report("A player's roll among 200 idle connections and 200 wrong secrets a second", crowding, at_most=2)
    report("The server's memory after 90 such rolls, against after 30", growth, at_most=1.05)
