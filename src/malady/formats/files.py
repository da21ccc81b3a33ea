"""Finds the files in a folder, and turns a file or its bytes into text."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from malady.model import limits
from malady.model.errors import InvalidInputError, LimitError

SUFFIXES = frozenset(
    ".txt .text .md .markdown .html .htm .json .jsonl .db .toml .yaml .yml .csv .tsv".split()  # noqa: SIM905
)

_DOCUMENTS = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text (RTF) file",
    b"PK\x03\x04": "a Word document or another zipped file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel document",
}


def files_in(folder: Path) -> list[Path]:
    """Every file under the folder that may hold stat blocks, leaving out hidden ones such as `.obsidian`."""
    return sorted(_walk(folder), key=lambda path: path.parts)


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths = map(Path(parent).joinpath, (name for name in names if not name.startswith(".")))
        yield from (path for path in paths if path.suffix.lower() in SUFFIXES and path.is_file())


def contents(path: Path) -> bytes:
    try:
        size = path.stat().st_size
        _within_size(size)
        with path.open("rb", buffering=0 if size else -1) as file:
            # A pipe or device reports no size, and may never end.
            return file.read() if size else file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InvalidInputError(f"Cannot read {path}: {error.strerror}. Check the path and try again.") from error


def as_text(source: str | bytes) -> str:
    """The text of a file or paste, with plain line ends and no BOM."""
    _within_size(len(source))
    _refuse_documents(source if isinstance(source, bytes) else source[:8].encode("ascii", "ignore"))
    try:
        text = source.decode("utf-8-sig") if isinstance(source, bytes) else source.removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise InvalidInputError(
            f"This is not UTF-8 text ({error.reason} at byte {error.start:,}). Save it as UTF-8, or paste its text."
        ) from error
    if "\x00" in text:
        raise InvalidInputError("This is not UTF-8 text: it may be UTF-16, or not text at all. Save it as UTF-8.")
    if not text.isascii() and re.search("[\ud800-\udfff]", text):
        raise InvalidInputError("The text holds bytes that are not UTF-8. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _within_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise LimitError(f"This is over the limit of {limits.FILE_BYTES // 1_000_000} MB. Split it into smaller files.")


def _refuse_documents(start: bytes) -> None:
    """Some of these are valid text, and would be misread among their own markup."""
    for signature, kind in _DOCUMENTS.items():
        if start.startswith(signature):
            raise InvalidInputError(
                f"This is {kind}, which Malady cannot read. Open it and paste the stat block's text."
            )
