"""The rules as steps. Nothing here does I/O or reads a wall clock, and play and odds call the same steps."""
