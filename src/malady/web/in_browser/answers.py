"""Answering the GM's page with the same handlers that a server would call."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec

from malady.campaign.campaign import Campaign
from malady.model import progress
from malady.model.errors import InvalidInputError, MaladyError
from malady.store import new_files
from malady.web import gm
from malady.web.fields import Fields, Upload
from malady.web.gm import board
from malady.web.gm.handlers import Reply
from malady.web.in_browser.parts import NotFetched
from malady.web.render import render
from malady.web.storage import Storage
from malady.web.table import Table

_SECONDS_BETWEEN_REPORTS = 0.2


class Answer(NamedTuple):
    status: int
    body: str | bytes
    disposition: str = ""
    """The header that names a download."""


class Answers:
    def __init__(self, report: Callable[[float, str], object]) -> None:
        self._report, self._report_at = report, 0.0
        self._table = Table(Campaign("none"))

    def __call__(
        self, file: str, storage: str, path: str, pairs: Iterable[tuple[str, str]], uploads: Iterable[tuple[str, bytes]]
    ) -> Answer:
        """Answer a request about the campaign in this file. `storage` is a `Storage` as JSON."""
        if self._table.campaign.path != Path(file):
            self._table = Table(Campaign(file))
        self._table.storage = msgspec.json.decode(storage, type=Storage)
        try:
            with progress.watched(self._note):
                return _answer(self._table, path, Fields(pairs, [Upload(name, bytes(data)) for name, data in uploads]))
        except MaladyError as error:
            return Answer(400, str(error))
        except NotFetched:
            return Answer(503, "That needs a part of Malady that could not be fetched. Go online, and reload the page.")

    def _note(self, now: progress.Progress | None) -> None:
        if now and time.monotonic() >= self._report_at:
            self._report_at = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            self._report(*now)


def _answer(table: Table, path: str, fields: Fields) -> Answer:
    match path.split("/"):
        case ["gm", "live"]:
            try:
                return Answer(200, board.page(table))
            except MaladyError as error:
                return Answer(200, render("notice", message=str(error), storage=table.storage))
        case ["gm", "do", name] | ["gm", "restore" as name]:
            command = _open_file if name == "open_file" else gm.COMMANDS[name]
            return Answer(200, msgspec.json.encode(gm.perform(table, command, fields)).decode())
        case ["gm", "show", name]:
            return Answer(200, gm.PANELS[name](table, fields))
        case ["gm", "download", name]:
            file = gm.DOWNLOADS[name](table.campaign, fields)
            return Answer(200, file.data, file.header)
    raise LookupError(path)


def _open_file(campaign: Campaign, fields: Fields) -> Reply:
    """Take in a campaign's file. If it is refused, the worker drops it, as it does whatever a refusal leaves."""
    if not fields.uploads:
        raise InvalidInputError("Choose a campaign’s file first.")
    if fields.uploads[0].name.lower().endswith(".json"):
        Campaign.restore(fields.uploads[0].data, campaign.path)
        return Reply()
    with new_files.draft_of(campaign.path) as draft:
        draft.write_bytes(fields.uploads[0].data)
    campaign.status()
    return Reply()
