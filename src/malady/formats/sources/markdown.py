"""Reduces Markdown to passages, with Obsidian's front matter, links, callouts, admonitions and YAML stat blocks."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from malady.formats.documents import too_deep
from malady.formats.scanner import Passage
from malady.formats.sources import html, yaml_notes
from malady.model import limits

_WIKILINK = re.compile(r"!?\[\[(?:[^\[\]|\n]{0,300}\|)?(?:[^\[\]|\n]{0,300}[/#])?([^\[\]|\n/#]{1,300})\]\]")
_OBSIDIAN = re.compile(r"%%[^%]{0,2000}%%|(?<=> )\[![\w-]{1,40}\][-+]?|^\^[\w-]+$|(?<!\\)==", re.MULTILINE)
_CALLOUT_TITLE = re.compile(r"(?m)^(> ?)\[![\w-]{1,40}\][-+]? (?=\S)")
_DICE_ROLLER = re.compile(r"`dice: ?([^`|]{1,100})(?:\|[^`]{0,100})?`")
# Vaults made from other tools repeat each roll in brackets, and print a missing interval as "(null)".
_LEFTOVERS = re.compile(r"\b([0-9]+d[0-9]+(?: ?[-+] ?[0-9]+)?) \(\1\)| ?\((?:null|undefined)\)")
# Plain words in bold, in a link or as code are most of a stat block's markup, and half of the parser's time.
_PLAIN_WORDS = r"([^\W_][\w '’:+-]{0,60}+)"
_WRAPPED = re.compile(
    rf"(?<![\\*`!])(?:\*\*{_PLAIN_WORDS}\*\*(?![*\w])|`{_PLAIN_WORDS}`(?!`)"
    rf"|\[{_PLAIN_WORDS}\]\((?![^()\n]{{0,100}}(?i:traits[/.]))[^()\n]{{0,300}}+\))"
)
_RUNAWAY = re.compile(
    rf"(?m)^(?:[ \t]*+(?:>|[-*+] |[0-9]{{1,9}}[.)] )){{{limits.NESTING}}}|(?:!?\[){{{limits.NESTING}}}"
)
_MAY_HOLD_A_BLOCK = re.compile(r"(?i)stage|effect|toxi|fatigue|\bDC|\bTN|duration|onset")


def passages(text: str) -> Iterator[Passage]:
    if _RUNAWAY.search(text):
        raise too_deep()
    # Most notes in a vault are about something else.
    if not _MAY_HOLD_A_BLOCK.search(text):
        return
    title, stages, text = yaml_notes.front_matter(text)
    abilities, text = yaml_notes.abilities(text, title)
    for ability in abilities:
        yield Passage(_lines(ability.text), ability.title)
    if text.strip() or stages:
        yield Passage(_lines(f"{text}\n\n{stages}"), title)


def _lines(text: str) -> str:
    text = _OBSIDIAN.sub("", _CALLOUT_TITLE.sub(r"\1# ", text))
    text = _WIKILINK.sub(r"\1", _DICE_ROLLER.sub(r"\1", text))
    text = _WRAPPED.sub(r"\1\2\3", text)
    return _LEFTOVERS.sub(r"\1", html.lines(_rendered(text, 0)))


def _rendered(text: str, depth: int) -> str:
    env = {"depth": depth}
    tokens = _PARSER.parse(text, env)
    if depth > limits.NESTING or any(token.level >= limits.NESTING for token in tokens):
        raise too_deep()
    return str(_PARSER.renderer.render(tokens, _PARSER.options, env))


def _fence(_: object, tokens: Sequence[Token], index: int, __: OptionsDict, env: EnvType) -> str:
    """A fence's content is read too: Obsidian's admonitions keep whole stat blocks in them."""
    token = tokens[index]
    content, name = token.content, ""
    if token.info.startswith("ad-") and (title := re.match(r"title: *(.*)\n", content)):
        is_name = "affliction" in token.info and not title[1].startswith("Saving Throw")
        name, content = (title[1], content[title.end() :]) if is_name else ("", content[title.start(1) :])
        content = re.sub(r"(?m)^(?:collapse|icon|color):.*\n", "", content)
    heading = _PARSER.render(f"Name: {name}") if name else ""
    return f"{heading}{_rendered(content, env['depth'] + 1)}"


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:  # noqa: N802 - markdown-it's name
        """Links are never followed, and normalising them is a third of the parser's work."""
        return url


# Indented lines in notes are seldom code, and a line of dashes under a stage does not make it a heading.
_PARSER = (
    _Parser("commonmark", {"breaks": True, "maxNesting": limits.NESTING + 2})
    .enable("table")
    .disable(["code", "lheading"])
)
_PARSER.add_render_rule("fence", _fence)
