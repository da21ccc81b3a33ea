"""A format 1 receipt still ties an entry to its file, and an edit made back then is protected."""

from malady.store.migrations.format_1 import to_format_2


def command(dc, file):
    receipt = {"file": file, "place": "murk||1", "written": "murk", "digest": "abc"}
    compendium = {"pack": {"afflictions": [{"name": "Murk", "dc": dc}]}, "receipts": {"murk": receipt}}
    return {"label": "", "world": {"rules": {"lingering": [], "rest_hp": 0}}, "events": [], "compendium": compendium}


def test_an_entry_that_changed_under_the_same_receipt_counts_as_edited():
    history = to_format_2([command(5, "/a.txt"), command(6, "/a.txt"), command(7, "pasted")])
    receipts = [each["entries"][0]["receipt"] for each in history]
    assert [(each["files"], bool(each["edited_from"])) for each in receipts] == [
        (["/a.txt"], False),
        (["/a.txt"], True),
        ([], False),
    ]
