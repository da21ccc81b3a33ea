"""Reads stat blocks in every form that people bring them, and writes them out again."""

from malady.formats.files import files_in
from malady.formats.json_writer import shown
from malady.formats.reading import passages, read, read_file, read_in_steps
from malady.formats.writing import Form, write

__all__ = ["Form", "files_in", "passages", "read", "read_file", "read_in_steps", "shown", "write"]
