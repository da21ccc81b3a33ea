"""Poisons, diseases, curses and radiation for tabletop games."""
