"""Stands in for cloudflared. It prints what a quick tunnel prints, and connects to nothing.

The lines are those of cloudflared's quick_tunnel.go, observer.go and tunnel.go. It does what it is told through
the pipe named in STAND_IN, and keeps its arguments and process id beside that.
"""

import json
import os
import signal
import sys
from pathlib import Path

ADDRESS = "https://fen-ague-adder-moss.trycloudflare.com"


def log(level, words):
    print(f"2026-03-01T19:00:00Z {level} {words}", file=sys.stderr, flush=True)


def create():
    lines = ["Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):", ADDRESS]
    border = f"+{'-' * (len(lines[0]) + 4)}+"
    for line in (border, *(f"|  {line:<{len(lines[0])}}  |" for line in lines), border):
        log("INF", line)


def fail():
    trouble = "dial tcp: lookup api.trycloudflare.com: no such host"
    sys.exit(f'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": {trouble}')


ORDERS = {
    "create": create,
    "connect": lambda: log("INF", "Registered tunnel connection connIndex=0 event=0 location=lhr01 protocol=quic"),
    "drop": lambda: log("INF", "Retrying connection in up to 2s connIndex=0 event=0"),
    "fail": fail,
    "die": lambda: os._exit(1),
}

if __name__ == "__main__":
    pipe = Path(os.environ["STAND_IN"])
    # The real one goes on for half a minute while any request is open.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    started = {"arguments": sys.argv[1:], "id": os.getpid(), "token": os.environ.get("TUNNEL_TOKEN")}
    pipe.with_suffix(".json").write_text(json.dumps(started))
    log("ERR", f"Configuration file {os.devnull} was empty")
    log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
    while True:
        for order in pipe.read_text().split():
            ORDERS[order]()
