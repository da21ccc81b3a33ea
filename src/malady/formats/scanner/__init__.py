"""The one stat-block scanner. Every form of text is reduced to a `Passage` for it.

A passage is tidied (`text`), cut into blocks (`anchors`, `titles`, `headings`, `blocks`), and each block is read
(`afflictions`, `toxins`) with the table in `phrases`. Every word of a block is given a fate in its `ledger`.
What a printed page adds (`furniture`) is taken out in tidying (`pages`, `breaks`), or else warned of (`doubts`).
"""

from malady.formats.scanner.passage import Passage, Title
from malady.formats.scanner.scanning import explain, scan

__all__ = ["Passage", "Title", "explain", "scan"]
