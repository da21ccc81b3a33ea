"""Frozen definitions: what an affliction, toxin, zone or house rule is, and how each is written."""
