"""The web table: a GM screen, and a page for each player. It parses, makes one call to the API, and renders."""
