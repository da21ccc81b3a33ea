"""The command line: parse, make one call to the API, render. Importing a module here adds its commands."""

import sys

from malady.cli import (
    campaigns,
    cards,
    compendium,
    creatures,
    curve,
    design,
    export,
    exposure,
    odds,
    remedies,
    scripts,
    serve,
    show,
    turns,
)
from malady.cli.app import invoke
from malady.cli.terminal import allow_any_encoding

__all__ = [
    "campaigns",
    "cards",
    "compendium",
    "creatures",
    "curve",
    "design",
    "export",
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
    allow_any_encoding()
    sys.exit(invoke(sys.argv[1:]))
