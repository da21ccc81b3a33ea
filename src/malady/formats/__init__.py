"""Reads stat blocks in every form that people bring them, and writes them out again."""

from malady.formats.reading import files_in, read, read_bytes, read_file
from malady.formats.shown import shown
from malady.formats.writing import Form, write

__all__ = ["Form", "files_in", "read", "read_bytes", "read_file", "shown", "write"]
