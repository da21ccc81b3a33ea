"""Tells what form a text is in, and hands it to that form's reader."""

import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from malady.formats import documents, files, native
from malady.formats.scanner import Passage, scan
from malady.formats.scanner.text import hide
from malady.model import limits
from malady.model.pack import Pack

Source = str | bytes | Path
"""A text, the bytes of a file, or the path of one."""
OnPage = Callable[[int, int], None]
"""Told the number of each page of a PDF as it is read, and how many there are."""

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


class _Native(NamedTuple):
    """A document in Malady's own keys, which needs no scanning."""

    document: dict[str, Any] | list[Any]


def read(
    source: Source, *, conditions: Collection[str] = (), filename: str | None = None, on_page: OnPage | None = None
) -> Pack:
    """Everything in a text or file of any form. `conditions` are a campaign's own condition names."""
    path = _named(source, filename)
    content = _content(source, path, on_page)
    if isinstance(content, _Native):
        return native.pack(content.document, conditions)
    spare_name = " ".join(re.split(r"[-_\s]+", path.stem)).strip()[: limits.NAME_LENGTH - 10]
    # A creature often prints the same venom twice.
    return Pack.of(dict.fromkeys(entry for passage in content for entry in scan(passage, conditions, spare_name)))


def read_file(path: Path, *, conditions: Collection[str] = (), on_page: OnPage | None = None) -> Pack:
    return read(path, conditions=conditions, on_page=on_page)


def passages(source: Source, *, filename: str | None = None, on_page: OnPage | None = None) -> list[Passage]:
    """What the scanner is given of a text or file. Malady's own TOML and JSON are not scanned, and give none."""
    content = _content(source, _named(source, filename), on_page)
    return [] if isinstance(content, _Native) else list(content)


def _named(source: Source, filename: str | None) -> PurePath:
    return PurePath(filename or (source.name if isinstance(source, Path) else ""))


def _content(source: Source, path: PurePath, on_page: OnPage | None) -> _Native | Iterable[Passage]:
    text = files.as_text(files.contents(source) if isinstance(source, Path) else source)
    suffix = path.suffix.lower()
    if not text.strip():
        return []
    if (fenced := _FENCED.match(text)) and text.rstrip().endswith("\n```") and text.count("```") == 2:
        text = text[fenced.end() :].rstrip().removesuffix("```")
    if _JSON.match(text) or (suffix == ".json" and re.search(r"(?m)^[ \t]*[\[{]", text)):
        values = documents.from_json(text)
        return _Native(values[0]) if len(values) == 1 and native.recognises(values[0]) else _json_passages(values)
    if suffix == ".toml" or (suffix != ".md" and _is_toml(text)):
        return _Native(documents.from_toml(text))
    return _text_passages(text, suffix)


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
