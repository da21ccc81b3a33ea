from malady.model import progress
from malady.web.server import under_way


def test_another_process_tells_its_progress_through_a_file_that_is_cleared_away(monkeypatch):
    monkeypatch.setattr(under_way, "_SECONDS_BETWEEN_NOTES", 0)
    requests = under_way.UnderWay()
    with requests.elsewhere() as file, progress.watched(under_way.noting_in(file)):
        seen = [requests.latest() for _ in progress.each("ab", "Making card")]
        assert requests.latest() is None
    assert seen == [(0, "Making card 1 of 2"), (0.5, "Making card 2 of 2")]
    assert not file.parent.exists()


def test_progress_is_only_for_the_gm(gm):
    assert gm.get("/gm/progress").json() is None
    assert gm.get("/gm/progress", headers={"Authorization": "Bearer wrong"}).status_code == 401
