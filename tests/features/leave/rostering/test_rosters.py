"""Rosters in both forms, and the leave that is counted by them."""

from datetime import date

import pytest
from openpyxl import Workbook

from mishu.company.role_holders import save_roles
from mishu.dialogue.messages import Message
from mishu.features.leave.importer import import_leave
from mishu.features.leave.rostering.importer import IMPORTER
from mishu.features.leave.service.payroll import PayrollQuery
from mishu.features.leave.service.team import TeamQuery
from mishu.refusals import ForbiddenError
from mishu.tables.faults import ImportFileError
from mishu.tables.importer import ImportRequest
from mishu.tables.options import ImportOptions

HEADER = "id,date,start,end,break\n"
NIGHTS = HEADER + "".join(f"ANN,2026-12-{day},22:00,06:00,\n" for day in (11, 12, 15, 25, 31))
DAYS = ",".join(map(str, range(1, 32)))
CODES = "N,休,D" + "," * 28
NIGHT, DAY = "22:00-06:00", "08:00-12:00, 13:00-17:00"


def load(firm, text, name="roster.csv", **options):
    path = firm.home / name
    path.write_text(text, "utf-8")
    return IMPORTER.load(firm.assistant, ImportRequest([path], ImportOptions(**options)))


def hours_on(firm, day):
    periods = firm.assistant.offices.of(firm["ANN"].person).periods(date(2026, 12, day))
    return ", ".join(f"{opens:%H:%M}-{closes:%H:%M}" for opens, closes in periods)


def shown(firm, number):
    request = firm.request(number)
    return f"{request.start:%d %H:%M}", f"{request.end:%d %H:%M}", request.hours, request.days


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (HEADER + "ANN,2026-12-01,16:00,24:00,", "16:00-00:00"),
        (HEADER + "ANN,2026-12-01,08:00,17:00,60", DAY),
        (HEADER + "ANN,2026-12-01,0800,1700,1", DAY),
        (HEADER + "ANN,2026-12-01,22:00,次日06:00,02:00-02:30", "22:00-02:00, 02:30-06:00"),
        (HEADER + "ANN,2026-12-01,13:00,17:00,\nANN,2026-12-01,08:00,12:00,", DAY),
        (HEADER + "ANN,2026-12-01,,,", ""),
        ("工號,日期,班別\n安若晴,115/12/1,N", NIGHT),
        ("id,start,end\nANN,2026-12-01 22:00,2026-12-02 06:00", NIGHT),
    ],
)
def test_rows(firm, text, expected):
    load(firm, text, codes=["N=22:00-06:00"])
    assert (hours_on(firm, 1), hours_on(firm, 2)) == (expected, "")


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (f"id,{DAYS}\nANN,{CODES}", {"month": "2026-12", "codes": ["N=22:00-06:00; D=08:00-17:00 break 60"]}),
        (
            f"115年12月班表\n姓名,{DAYS}\n安若晴,{CODES}\n說明：N 大夜班 22:00~06:00、D=08:00-17:00（休息12:00-13:00）",
            {},
        ),
        (
            f"id,{DAYS}\n,{','.join('二三四五六日一' * 4)}\nANN,{CODES}\n\n"
            "code,start,end,break\nN,22:00,06:00\nD,08:00,17:00,60",
            {"name": "December 2026.csv"},
        ),
        ("id," + ",".join(f"2026-12-0{n}" for n in range(1, 9)) + '\nANN,22-06,off,"8:00-12:00,13:00-17:00"', {}),
    ],
)
def test_grids(firm, text, options):
    assert load(firm, text, **options).added == 2
    assert [hours_on(firm, day) for day in (1, 2, 3, 4)] == [NIGHT, "", DAY, ""]


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("2026年12月班表,製表日期：2026/11/20", "roster.csv"),
        ("十二月班表,製表日期：115.11.20", "2026-12.csv"),
        ("2026/12/02～2026/12/31", "roster.csv"),
        ("2026-12-01", "roster.csv"),
    ],
)
def test_a_grid_takes_the_month_that_it_is_for(firm, title, name):
    load(firm, f"{title}\nid,{DAYS}\nANN,22-06", name)
    assert hours_on(firm, 1) == NIGHT


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("1月班表,製表日期：2026/12/20", "roster.csv"),
        ("一月班表,製表日期：2026/12/01", "roster.csv"),
        ("1月班表", "2026-12.csv"),
        ("班表", "2026-12-20.csv"),
    ],
)
def test_a_grid_takes_no_month_from_the_day_it_was_drawn_up_or_an_old_file_name(firm, title, name):
    with pytest.raises(ImportFileError, match="which month"):
        load(firm, f"{title}\nid,{DAYS}\nANN,22-06", name)


def test_a_shift_that_is_merged_across_days_is_worked_on_each(firm):
    book = Workbook()
    for row in ["id", *range(1, 32)], ["ANN", "22-06"]:
        book.active.append(row)
    book.active.merge_cells("B2:D2")
    book.save(path := firm.home / "2026-12.xlsx")
    IMPORTER.load(firm.assistant, ImportRequest([path]))
    assert [hours_on(firm, day) for day in (1, 2, 3, 4)] == [NIGHT, NIGHT, NIGHT, ""]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"id,{DAYS}\nANN,{CODES}", "which month"),
        (f"2026-12\nid,{DAYS}\nANN,{CODES}", 'row 3, column B "1": "N" is not a known shift code'),
        (f"2026-12\nid,{DAYS}\nZED,休", "no known person"),
        (HEADER + "ANN,2026-12-01,22:00,,", "needs a start and a different end"),
        (HEADER + "ANN,2026-12-01,22:00,25:00,", "not a time of day"),
        (HEADER + "ANN,2026-12-01,22:00,06:00,12:00-13:00", "break within the shift"),
        (HEADER + "ANN,2026-12-01,22:00,06:00,\nANN,2026-12-02,05:00,13:00,", "ends after the next day's begins"),
        (HEADER + "ANN,2026-12-01,08:00,16:00,\nANN,2026-12-01,09:00,17:00,", "other row for that day"),
    ],
)
def test_a_faulty_roster_names_its_cause_and_stores_nothing(firm, text, cause):
    with pytest.raises(ImportFileError, match=cause):
        load(firm, text)
    assert hours_on(firm, 1) == "08:30-12:30, 13:30-17:30"


@pytest.mark.parametrize(
    ("days", "month", "replaced", "worked"),
    [
        ([12], None, (12, 12), [11, 12, 15, 25, 31]),
        ([13, 17], None, (13, 17), [11, 12, 13, 17, 25, 31]),
        ([1, 16], None, (1, 16), [1, 16, 25, 31]),
        ([2, 28], None, (1, 31), [2, 28]),
        ([12], "2026-12", (1, 31), [12]),
        ([12], "2027-01", (12, 12), [11, 12, 15, 25, 31]),
    ],
)
def test_rows_replace_only_their_own_days_unless_they_are_a_whole_month(firm, days, month, replaced, worked):
    load(firm, NIGHTS)
    report = load(firm, HEADER + "".join(f"ANN,2026-12-{day:02},21:00,05:00,\n" for day in days), month=month)
    assert [day for day in range(1, 32) if hours_on(firm, day)] == worked
    assert hours_on(firm, days[0]) == "21:00-05:00"
    assert (
        "Days replaced for the people in this file: 2026-12-{:02} to 2026-12-{:02}.".format(*replaced) in report.notes
    )


def test_the_form_the_team_calendar_and_payroll_follow_night_shifts(firm):
    load(firm, NIGHTS)
    saturday, new_year = firm.file("ANN", "2026-12-12"), firm.file("ANN", "2026-12-31")
    assert shown(firm, saturday) == ("12 22:00", "13 06:00", 8, 1)
    assert shown(firm, new_year) == ("31 22:00", "01 06:00", 8, 1)
    assert shown(firm, firm.file("ANN", "2026-12-25", starts="22:00", ends="02:00")) == ("25 22:00", "26 02:00", 4, 0.5)
    month = firm.leave.team.month(firm["BOSS"], TeamQuery(), "en")
    away = [(day.day.day, each.whole_day) for day in month.days for each in day.away]
    assert away == [(12, True), (25, False), (31, True)]
    assert [row.hours for row in firm.leave.payroll.rows(firm["HR"], PayrollQuery(pending=True), "en")] == [8, 4, 8]


def test_past_leave_is_imported_by_the_roster(firm):
    load(firm, NIGHTS)
    path = firm.home / "leave.csv"
    path.write_text("id,type,date,start,end\nANN,sick,2026-12-12,2026-12-12,\nANN,sick,2026-12-15,22:00,06:00", "utf-8")
    import_leave(firm.leave.built_in, path)
    assert shown(firm, "LV000001") == ("12 22:00", "13 06:00", 8, 1)
    assert shown(firm, "LV000002") == ("15 22:00", "16 06:00", 8, 1)


def test_a_new_roster_moves_leave_to_its_shifts_and_gives_days_off_back(firm):
    moved, freed = firm.file("ANN", "2026-12-11"), firm.file("ANN", "2026-12-14")
    assert f"{freed} goes from 8 to 0 hours, and its applicant is told." in load(firm, NIGHTS).notes
    assert (shown(firm, moved), firm.hours()) == (("11 22:00", "12 06:00", 8, 1), 72)
    load(firm, HEADER + "ANN,2026-12-14,20:00,08:00,", month="2026-12")
    assert (firm.request(moved).hours, shown(firm, freed), firm.hours()) == (0, ("14 20:00", "15 08:00", 12, 1), 68)
    told = len(firm.notices("ANN"))
    load(firm, HEADER + "ANN,2026-12-14,20:00,08:00,")
    assert (firm.hours(), len(firm.notices("ANN"))) == (68, told)


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ("12/25請特休", "25T22:00 26T06:00 8"),
        ("12/12請大夜班 / 特休", "12T22:00 13T06:00 8"),
        ("請12/12的夜班，事假", "12T22:00 13T06:00 8"),
        ("12/11開始請三天特休", "11T22:00 16T06:00 24"),
        ("12/11開始請兩個大夜班，特休", "11T22:00 13T06:00 16"),
        ("annual leave for two night shifts from Dec 12", "12T22:00 16T06:00 16"),
        ("12/12凌晨2點到6點請事假", "12T02:00 12T06:00 4"),
        ("12/11晚上10點到凌晨2點請事假 / 改到12/15", "15T22:00 16T02:00 4"),
        ("12/11請特休 / 只請下半夜", "12T02:00 12T06:00 4"),
        ("12/11提早兩小時下班，事假", "12T04:00 12T06:00 2"),
        ("12/17晚上的小夜班請特休", "17T16:00 18T00:00 8"),
        ("12/21晚上的大夜班請特休", "22T00:00 22T08:00 8"),
        ("12/19下午請特休", "19T12:00 19T16:00 4"),
        ("12/11早班請特休", None),
        ("12/14請特休", None),
    ],
)
def test_chat_follows_the_roster(firm, turns, expected):
    load(firm, NIGHTS + "ANN,2026-12-17,16:00,24:00,\nANN,2026-12-19,08:00,16:00,\nANN,2026-12-22,00:00,08:00,")
    for text in turns.split(" / "):
        reply = firm.assistant.engine.handle(Message(user="ANN", text=text, at=firm.now))
    data = reply.data
    if expected is None:
        assert (reply.kind, data["missing"]) == ("ask", ["period"])
    else:
        assert (reply.kind, f"{data['start'][8:]} {data['end'][8:]} {data['hours']:g}") == ("preview", expected)
        assert not data.get("reason")
        assert not data.get("unused")


def test_hr_cannot_shorten_their_own_leave_with_a_roster_while_a_colleague_could(firm):
    number = firm.file("HR", "2026-12-15")
    with firm.assistant.database.write() as connection:
        save_roles(connection, "AIDE", ["hr"])
    (path := firm.home / "roster.csv").write_text(HEADER + "HR,2026-12-15,09:00,10:00,")
    with pytest.raises(ForbiddenError):
        IMPORTER.load(firm.assistant, ImportRequest([path], ImportOptions(), actor=firm["HR"]))
    assert firm.request(number).hours == 8
    IMPORTER.load(firm.assistant, ImportRequest([path], ImportOptions(), actor=firm["AIDE"]))
    assert firm.request(number).hours == 1


def test_a_preview_of_several_requests_counts_a_long_shift_as_one_day(firm):
    load(firm, HEADER + "ANN,2026-12-14,20:00,06:00,\nANN,2026-12-17,20:00,06:00,")
    reply = firm.assistant.engine.handle(Message(user="ANN", text="12/14請特休，12/17請事假", at=firm.now))
    assert reply.text.count("10 小時（1 天）") == 2
