"""A GM and two players, through real proxies on loopback. Each is set up as the manual says."""

import re
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support import ROOT
from tests.web.hosting import PHONE, card, press, started

MANUAL = (ROOT / "docs" / "playing-online.md").read_text(encoding="utf-8")


def from_the_manual(language, public_port):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.S)[1].replace(":8471", f":{public_port}")


def nginx(folder, port, public_port):
    temporary = (f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid {folder}/pid; events {{}}
        http {{
            access_log off; {" ".join(temporary)}
            proxy_buffering on; proxy_ignore_headers X-Accel-Buffering; proxy_buffers 8 64k; proxy_buffer_size 64k;
            gzip on; gzip_types *; gzip_proxied any;
            server {{ listen 127.0.0.1:{port}; {from_the_manual("nginx", public_port)} }}
        }}""")
    return ["/usr/sbin/nginx", "-e", "stderr", "-c", folder / "nginx.conf"]


def caddy(folder, port, public_port):
    # For localhost, Caddy makes its own certificate and asks nobody.
    site = from_the_manual("caddyfile", public_port).replace("malady.example.org", f"localhost:{port}")
    options = "admin off\nskip_install_trust\nlocal_certs\nauto_https disable_redirects\ndefault_bind 127.0.0.1"
    (folder / "Caddyfile").write_text(f"{{\n{options}\n}}\n{site}")
    homes = (f"XDG_{kind}_HOME={folder}" for kind in ("DATA", "CONFIG"))
    return ["env", *homes, "caddy", "run", "--config", folder / "Caddyfile"]


@contextmanager
def running(command, port):
    with subprocess.Popen(command) as proxy:
        try:
            while True:
                assert proxy.poll() is None
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            time.sleep(0.5)  # Caddy listens before it has its certificate.
            yield
        finally:
            proxy.kill()


@pytest.mark.parametrize(("proxy", "url"), [(nginx, "http://localhost:{}/malady"), (caddy, "https://localhost:{}")])
def test_a_scene(campaign, visit, tmp_path, proxy, url):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with started(campaign.path, "--public-url", url.format(port), "--public-port", "0") as (_, said):
        command, screen = proxy(tmp_path, port, said["public_port"]), visit(said["link"])
        with running(command, port):
            press(screen, "Players")
            links = [screen.get_by_role("textbox", name=f"{name}’s link").input_value() for name in ("Mira", "Tam")]
            assert all(link.startswith(f"{url.format(port)}/play#") for link in links)
            mira, tam = (visit(link, PHONE, ignore_https_errors=True) for link in links)
            expect(screen.locator(".invitations .tag")).to_have_text(["Connected"] * 2)
            press(screen, "Close")

            campaign.expose(["Mira", "Tam"], "rattler")
            mira.get_by_label("What does the die show?").fill("2")
            press(mira, "Send")
            press(tam, "Roll for me")
            expect(mira.locator("#news")).to_contain_text("2 + 7 = 9")
            expect(tam.locator("#news")).to_contain_text("vs DC 17")
            expect(card(screen, "Mira")).to_contain_text("Rattler's Bleed")
            expect(screen.locator(".check")).to_have_count(0)
            mira.reload()
            expect(mira.locator("#ailments")).to_contain_text("Rattler's Bleed")
            assert mira.request.get(f"{url.format(port)}/").status == 404

        # The line drops, and the game goes on meanwhile.
        expect(mira.get_by_role("alert")).to_contain_text("cannot be reached")
        screen.locator("[data-key=next]").click()
        expect(screen.locator(".check").first).to_be_visible()
        with running(command, port):
            mira.get_by_label("What does the die show?").fill("20")
            press(mira, "Send")
            expect(card(screen, "Mira")).not_to_contain_text("Rattler's Bleed")
            expect(mira.get_by_role("alert")).to_have_count(0)
