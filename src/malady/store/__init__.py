"""The campaign file: its history, its compendium, its links, its backups and the migrations of older formats."""
