"""`serve --lan`, reached by a browser on another host. Both hosts are network namespaces, joined only to each other."""

import os
import subprocess
import sys
from contextlib import ExitStack

import pytest
import segno
from playwright.sync_api import Error, expect

from tests.support import MALADY
from tests.web.hosting import PHONE, QUIET, card, chromium_path, press, started

LAPTOP, HANDSET = (f"malady-{host}-{os.getpid()}" for host in ("laptop", "handset"))
ADDRESSES = {LAPTOP: "192.168.77.1", HANDSET: "192.168.77.2"}
ON_THE_LAPTOP = ["ip", "netns", "exec", LAPTOP]


def ip(words):
    subprocess.run(["ip", *words.split()], check=True, capture_output=True, text=True)


@pytest.fixture(scope="module")
def _network():
    with ExitStack() as stack:
        try:
            for host in ADDRESSES:
                ip(f"netns add {host}")
                stack.callback(ip, f"netns delete {host}")
            ip(f"-n {LAPTOP} link add wifi type veth peer name wifi netns {HANDSET}")
        except (OSError, subprocess.CalledProcessError) as error:
            pytest.skip(f"Network namespaces need root and iproute2: {getattr(error, 'stderr', error)}")
        for host, address in ADDRESSES.items():
            ip(f"-n {host} address add {address}/24 dev wifi")
            # An IPv6 address would come a moment later, and Chromium drops its requests when the network changes.
            ip(f"-n {host} link set wifi addrgenmode none")
            ip(f"-n {host} link set wifi up")
            ip(f"-n {host} link set lo up")
        yield


@pytest.fixture
def handset(_network, browser, tmp_path):
    """A browser on the other host."""
    launcher = tmp_path / "chromium"
    launcher.write_text(f'#!/bin/sh\nexec ip netns exec {HANDSET} {chromium_path()} "$@"\n')
    launcher.chmod(0o700)
    remote = browser.browser_type.launch(executable_path=launcher, args=[*QUIET, "--no-proxy-server"])
    yield remote
    remote.close()


def printed_link(campaign, *arguments):
    command = [*ON_THE_LAPTOP, *MALADY, "link", "-c", campaign.path, *arguments]
    return subprocess.check_output(command, text=True).strip()


def test_the_printed_link_and_the_qr_code_work_from_another_host(campaign, handset):
    campaign.expose("Mira", "ashlung")
    with started(campaign.path, "--lan", within=ON_THE_LAPTOP) as (_, said):
        assert said["address"] == ADDRESSES[LAPTOP]
        screen, mira = handset.new_page(), handset.new_page(**PHONE)
        screen.goto(printed_link(campaign, "--lan"))
        press(screen, "Players")
        link = printed_link(campaign, "Mira")
        assert link.startswith(f"http://{ADDRESSES[LAPTOP]}:{said['port']}/play#")
        code = segno.make_qr(link).svg_data_uri(scale=4, border=3, light="#fff")
        expect(screen.get_by_alt_text("QR code of Mira’s link")).to_have_attribute("src", code)
        press(screen, "Close")

        mira.goto(link)
        mira.get_by_label("What does the die show?").fill("2")
        press(mira, "Send")
        expect(card(screen, "Mira")).to_contain_text("Ashlung Dust")
        expect(mira.locator("#news")).to_contain_text("2 + 7 = 9")


def test_without_lan_another_host_cannot_connect(campaign, handset):
    with started(campaign.path, within=ON_THE_LAPTOP) as (_, said), pytest.raises(Error, match="CONNECTION_REFUSED"):
        handset.new_page().goto(f"http://{ADDRESSES[LAPTOP]}:{said['port']}/")


def test_the_panel_lets_the_network_in_and_shuts_it_out_again(campaign, handset):
    def choose(reach):
        asking = "import httpx, sys; httpx.post(sys.argv[1], headers={'Authorization': sys.argv[2]}, trust_env=False)"
        asked = (f"http://127.0.0.1:{said['port']}/gm/reach?reach={reach}", f"Bearer {campaign.secret()}")
        subprocess.run([*ON_THE_LAPTOP, sys.executable, "-c", asking, *asked], check=True)

    with started(campaign.path, within=ON_THE_LAPTOP) as (_, said):
        choose("network")
        mira = handset.new_page(**PHONE)
        mira.goto(printed_link(campaign, "Mira"))
        expect(mira.locator(".hp")).to_contain_text("30/30")
        choose("computer")
        campaign.damage("Mira", 7)
        expect(mira.get_by_role("alert")).to_contain_text("cannot be reached")
        expect(mira.locator(".hp")).to_contain_text("30/30")
        choose("network")
        expect(mira.locator(".hp")).to_contain_text("23/30")
