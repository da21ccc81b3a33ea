"""Starts the given `malady` serving, and fetches the GM's page, each file that it names, and its first update."""

import json
import re
import subprocess
import sys
from urllib.request import ProxyHandler, Request, build_opener

fetch = build_opener(ProxyHandler({})).open

with subprocess.Popen([sys.argv[1], "serve", "--port", "0", "--json"], stdout=subprocess.PIPE) as server:
    try:
        address, secret = json.loads(server.stdout.readline())["link"].split("/#")
        files = re.findall(r'"(static/[^"]+)"', fetch(address, timeout=30).read().decode())
        assert files, "the page names no scripts or styles"
        for file in files:
            assert fetch(f"{address}/{file}", timeout=30).read(), file
        update = fetch(Request(f"{address}/gm/live", headers={"Authorization": f"Bearer {secret}"}), timeout=30)
        assert "Add creature" in json.load(update)["html"]
    finally:
        server.terminate()
