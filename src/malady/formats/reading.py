"""Tells what form a text is in, and hands it to that form's reader."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path, PurePath

from malady.formats import documents, native
from malady.formats.scanner import Passage, scan
from malady.formats.scanner.text import hide
from malady.model import limits
from malady.model.errors import InvalidInputError, LimitError
from malady.model.pack import Pack

SUFFIXES = frozenset(
    (".txt", ".text", ".md", ".markdown", ".html", ".htm", ".json", ".jsonl", ".db", ".toml", ".yaml", ".yml")
)

_DOCUMENTS = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text (RTF) file",
    b"PK\x03\x04": "a Word document or another zipped file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel document",
}
_FENCED = re.compile(r"\s*```(?:toml|json)?(?=\n)")
_JSON = re.compile(r"""\s*(?:\{\s*["'}]|\[\s*(?:[{\]]|"|\[\s*[\[{\]]))""")
_TOML_TABLE = re.compile(
    r"(?im)^[ \t]*\[\[?[ \t]*(?:affliction|toxin|potion|zone|condition|rule|house.rule|cost|stage)s?\b[\w. ]*\]"
)
_TOML_KEY = re.compile(r"""(?m)^[ \t]*["']?[\w -]{1,40}["']?[ \t]*=[ \t]*\S""")
_TOML_NAME = re.compile(r"""(?im)^[ \t]*(?:name[ \t]*=[ \t]*["']|(?:afflictions|toxins|zones)[ \t]*=[ \t]*\[)""")
_TAG = re.compile(
    r"(?i)<(?:!doctype|html|body|div|p|br|hr|h[1-6]|span|b|strong|table|ul|li|section|article)\b[^<>]{0,500}>"
)
# Each begins with a fixed character, which keeps the search of a long plain text quick.
_MARKDOWN = tuple(
    map(re.compile, (r"\*\*|\*\w[^*\n]{0,80}\*", "__", r"\]\(", r"\[\[", "`", r"\n(?:#{1,6} | *desc:| *\|)"))
)


def read(text: str, *, conditions: Collection[str] = (), filename: str | None = None) -> Pack:
    """Everything in a text of any form. `conditions` are a campaign's own condition names."""
    _within_size(len(text))
    _refuse_documents(text[:8].encode("ascii", "ignore"))
    if "\x00" in text:
        raise InvalidInputError("This is not UTF-8 text: it may be UTF-16, or not text at all. Save it as UTF-8.")
    if not text.isascii() and re.search("[\ud800-\udfff]", text):
        raise InvalidInputError("The text holds bytes that are not UTF-8. Save it as UTF-8.")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    path = PurePath(filename or "")
    suffix = path.suffix.lower()
    if not text.strip():
        return Pack()
    if (fenced := _FENCED.match(text)) and text.rstrip().endswith("\n```") and text.count("```") == 2:
        text = text[fenced.end() :].rstrip().removesuffix("```")
    if _JSON.match(text) or (suffix == ".json" and re.search(r"(?m)^[ \t]*[\[{]", text)):
        values = documents.from_json(text)
        if len(values) == 1 and native.recognises(values[0]):
            return native.pack(values[0], conditions)
        passages = _json_passages(values)
    elif suffix == ".toml" or (suffix != ".md" and _is_toml(text)):
        return native.pack(documents.from_toml(text), conditions)
    else:
        passages = _text_passages(text, suffix)
    spare_name = " ".join(re.split(r"[-_\s]+", path.stem)).strip()[: limits.NAME_LENGTH - 10]
    # A creature often prints the same venom twice.
    return Pack.of(dict.fromkeys(entry for passage in passages for entry in scan(passage, conditions, spare_name)))


def read_bytes(data: bytes, *, conditions: Collection[str] = (), filename: str | None = None) -> Pack:
    _within_size(len(data))
    _refuse_documents(data)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InvalidInputError(
            f"This is not UTF-8 text ({error.reason} at byte {error.start:,}). Save it as UTF-8, or paste its text."
        ) from error
    return read(text, conditions=conditions, filename=filename)


def read_file(path: Path, *, conditions: Collection[str] = ()) -> Pack:
    try:
        size = path.stat().st_size
        _within_size(size)
        with path.open("rb", buffering=0 if size else -1) as file:
            # A pipe or device reports no size, and may never end.
            data = file.read() if size else file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InvalidInputError(f"Cannot read {path}: {error.strerror}. Check the path and try again.") from error
    return read_bytes(data, conditions=conditions, filename=path.name)


def files_in(folder: Path) -> list[Path]:
    """Every file under the folder that may hold stat blocks, leaving out hidden ones such as `.obsidian`."""
    return sorted(_walk(folder), key=lambda path: path.parts)


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths = map(Path(parent).joinpath, (name for name in names if not name.startswith(".")))
        yield from (path for path in paths if path.suffix.lower() in SUFFIXES and path.is_file())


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


def _is_toml(text: str) -> bool:
    return "=" in text and bool(_TOML_NAME.search(text) or (_TOML_TABLE.search(text) and _TOML_KEY.search(text)))


def _json_passages(values: list[object]) -> Iterable[Passage]:
    from malady.formats.sources import exports

    return exports.passages(values)


def _text_passages(text: str, suffix: str) -> Iterable[Passage]:
    visible = hide(text) if "“" in text else text
    if "[[/" in visible or "{@" in visible or re.search(r"@[A-Z]\w+\[", visible):
        from malady.formats.sources import foundry, pf2etools

        text = visible = foundry.plain(pf2etools.plain(visible))
    is_markdown = suffix in (".md", ".markdown", ".yaml", ".yml")
    if suffix in (".html", ".htm") or (not is_markdown and _TAG.search(visible) and visible.lstrip().startswith("<")):
        from malady.formats.sources import html

        return [Passage(html.lines(text))]
    if is_markdown or visible.startswith("---\n") or any(sign.search(f"\n{visible}") for sign in (*_MARKDOWN, _TAG)):
        from malady.formats.sources import markdown

        return markdown.passages(text)
    return [Passage(text)]
