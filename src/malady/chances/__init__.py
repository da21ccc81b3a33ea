"""Odds, by the same rules as play. Ask through `questions`, and read the answers in `reports` and `curve_reports`.

The other modules are the solver's parts, and nothing outside this package imports them.
"""
