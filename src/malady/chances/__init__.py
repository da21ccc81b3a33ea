"""Exact odds: chains over the same steps that play takes. docs/odds.md explains the method."""
