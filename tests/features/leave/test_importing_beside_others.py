import pytest

from mishu.features.leave import importer
from mishu.features.leave.components import built_in_hr
from mishu.tables.faults import ImportFileError

TAKEN = "id,type,start\nANN,annual,2026-12-14\nBEN,annual,2026-11-02\n"


@pytest.fixture
def load(firm, tmp_path):
    def load(content=TAKEN, **options):
        (path := tmp_path / "taken.csv").write_text(content, "utf-8")
        return importer.import_leave(built_in_hr(firm.assistant), path, **options)

    return load


def file_during_the_check(firm, monkeypatch, day):
    add_taken = importer.add_taken

    def interrupted(*arguments):
        monkeypatch.setattr(importer, "add_taken", add_taken)
        add_taken(*arguments)
        firm.file("ANN", day)

    monkeypatch.setattr(importer, "add_taken", interrupted)


def test_a_preview_takes_no_lock(firm, load):
    with firm.assistant.database.write():
        assert load(preview=True).added == 2
    assert built_in_hr(firm.assistant).requests("BEN") == []


def test_leave_filed_during_the_check_gets_a_number_of_its_own(firm, load, monkeypatch):
    file_during_the_check(firm, monkeypatch, "2026-12-16")
    assert load().added == 2
    assert sorted(request.status for request in built_in_hr(firm.assistant).requests("ANN")) == [
        "approved",
        "submitted",
    ]


def test_a_clash_filed_during_the_check_refuses_the_whole_file(firm, load, monkeypatch):
    file_during_the_check(firm, monkeypatch, "2026-12-14")
    with pytest.raises(ImportFileError, match="overlaps"):
        load(TAKEN.replace("annual", "sick"))
    assert [len(built_in_hr(firm.assistant).requests(each)) for each in ("ANN", "BEN")] == [1, 0]


def test_rows_clash_with_each_other_in_any_order(load):
    with pytest.raises(ImportFileError, match=r"1 fault:\n  row 4.*from 2026-11-04"):
        load("id,type,start,end\nBEN,annual,2026-11-09,\nBEN,annual,2026-11-04,\nBEN,sick,2026-11-02,2026-11-05\n")


@pytest.mark.parametrize(
    ("end", "hours", "last_day"),
    [
        ("05 00:00:00", "", 5),
        ("06 00:00:00", "8", 5),
        ("06 00:00:00", "16", 6),
        ("07 00:00", "", 6),
        ("06 24:00", "", 6),
    ],
)
def test_dates_that_are_written_with_midnight(firm, load, end, hours, last_day):
    load(f"id,type,start,end,hours\nBEN,annual,2026-11-05 00:00:00,2026-11-{end},{hours}\n")
    [request] = built_in_hr(firm.assistant).requests("BEN")
    assert (request.application.start.day, request.application.end.day) == (5, last_day)


def test_an_end_at_midnight_of_a_working_day_is_not_guessed(load):
    with pytest.raises(ImportFileError, match="whether that day is part of the leave"):
        load("id,type,start,end\nBEN,annual,2026-11-05 00:00:00,2026-11-06 00:00:00\n")
