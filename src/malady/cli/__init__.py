"""The command line: parse, make one call to the API, render. Importing a module here adds its commands."""

import io
import sys

from malady.cli import campaigns, compendium, creatures, design, exposure, odds, remedies, scripts, serve, show, turns
from malady.cli.app import invoke

__all__ = [
    "campaigns",
    "compendium",
    "creatures",
    "design",
    "exposure",
    "invoke",
    "main",
    "odds",
    "remedies",
    "scripts",
    "serve",
    "show",
    "turns",
]


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.exit(invoke(sys.argv[1:]))
