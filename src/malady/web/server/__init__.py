"""Serving the table over HTTP, to this computer, a network or the internet."""
