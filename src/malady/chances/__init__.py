"""Odds, from the same rule steps as play. Ask through `questions`, and read the answers in `reports`.

The other modules are the solver's parts, and nothing outside this package imports them.
"""
