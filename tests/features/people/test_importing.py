from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from mishu.company.directory import save_people
from mishu.company.people import Person
from mishu.features.leave.builtin.ledger import LedgerEntry, add_entries

FULL = """id,name,english_name,email,department,hired,manager,deputy,annual_hours,compensatory_hours,office
E2,陳志豪,Howard,e2@example.com,研發部,2015-07-13,E1,E1,136,7.5,CN
E1,林淑芬,,,,,,,,,
"""
HOWARD = Person("E2", "陳志豪", "Howard", "e2@example.com", "研發部", date(2015, 7, 13), "E1", "E1", "CN")


def test_every_column_is_stored_in_the_files_order(company):
    report = company.load("people", FULL)
    assert (report.added, report.updated, report.notes) == (2, 0, [])
    assert list(company.people().values()) == [HOWARD, Person("E1", "林淑芬")]
    assert company.balances("E2") == {"annual": 136, "compensatory": 7.5}
    assert company.balances("E1") == {}


def test_an_absent_column_and_an_empty_cell_change_nothing(company):
    company.load("people", FULL)
    report = company.load("people", "id,name,manager,deputy,email,annual_hours\nE2,陳志豪,,無,-,\nE3,王小明,E2,,,8\n")
    assert (report.added, report.updated) == (1, 1)
    assert company.people()["E2"] == HOWARD
    assert company.balances("E2")["annual"] == 136


def test_a_word_clears_a_value(company):
    company.load("people", FULL)
    company.load("people", "id,name,manager,hired,email\nE2,陳志豪,(clear),（清除）,[CLEAR]\n")
    assert company.people()["E2"] == replace(HOWARD, manager=None, hired=None, email=None)
    assert "can't be used in this column" in company.refusal("people", "id,name\nE2,(clear)\n")


def test_a_rooms_capacity_is_kept_until_it_is_cleared(company):
    for cell, capacity in ("8", 8), ("", 8), ("(clear)", None):
        company.load("rooms", f"id,name,capacity\nR1,玉山,{cell}\n")
        assert company.rooms() == {"R1": ("玉山", capacity)}


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ("N1,甲,a@example.com,\nN2,乙,A@Example.com,", 'is also the address of "N1"'),
        ("N1,甲,E1@example.com,", 'is also the address of "E1"'),
        ("N1,甲,,\nn1,乙,,", 'only in case from the id "N1"'),
        ("e1,甲,,", 'only in case from the id "E1"'),
        ("N1,甲,,N2\nN2,乙,,N1", 'loop of managers, "N1" → "N2" → "N1"'),
        ("E1,林淑芬,,E3", 'loop of managers, "E1" → "E3" → "E2" → "E1"'),
    ],
)
def test_a_repeated_address_or_id_and_a_loop_are_refused(staffed, rows, problem):
    staffed.load("people", "id,name,manager\nE2,陳志豪,E1\nE3,王小明,E2\n")
    assert problem in staffed.refusal("people", f"id,name,email,manager\n{rows}\n")


def test_two_people_may_swap_addresses_and_an_old_fault_blocks_nothing(staffed):
    with staffed.database.write() as connection:
        save_people(
            connection, [Person("X", "甲", email="e3@example.com", manager="x"), Person("x", "乙", manager="X")]
        )
    staffed.load("people", "id,name,email\nE1,林淑芬,e2@example.com\nE2,陳志豪,e1@example.com\nX,丙,\n")
    assert (staffed.people()["E1"].email, staffed.people()["X"].name) == ("e2@example.com", "丙")


def test_importing_again_does_not_hand_back_leave_taken(company):
    company.load("people", FULL)
    with company.database.write() as connection:
        add_entries(connection, [("E2", LedgerEntry("annual", "hold", -480))], datetime.now(UTC))
    company.load("people", FULL)
    assert company.balances("E2")["annual"] == 128


@pytest.mark.parametrize(
    "header",
    [
        "工號,姓名,部門,到職日,特休時數",
        "员工编号,姓名,所属部门,入职日期,年假（小时）",
        "Employee ID,FULL NAME, Dept. ,Hire_Date,Annual Hours",
        "*工號(必填),姓　名 Name,部門,到職日(YYYY/MM/DD),特休(小時)",
    ],
)
def test_headings_in_other_words(company, header):
    assert company.load("people", f"{header}\nE1,高　明,業務部,110/4/6,8\n").notes == []
    assert company.people() == {"E1": Person("E1", "高明", department="業務部", hired=date(2021, 4, 6))}
    assert company.balances("E1") == {"annual": 8}


def test_a_running_number_gives_way_to_the_employee_id(company):
    report = company.load("people", "編號,姓名,工號\n1,林淑芬,E1\n")
    assert list(company.people()) == ["E1"]
    assert report.notes == ['Ignored columns: "編號".']


@pytest.mark.parametrize("heading", ["特休", "特休時數(天)"])
def test_a_balance_in_no_clear_unit_is_refused(company, heading):
    message = company.refusal("people", f"id,name,{heading}\nE1,林淑芬,15\n")
    assert f'"{heading}" is not understood' in message
    assert "annual_days" in message


@pytest.mark.parametrize(
    ("text", "hours"), [("7,5", 7.5), ("１２０", 120), ("8 小時", 8), ("7:30", 7.5), ("-4", -4), ("4.0E+01", 40)]
)
def test_hours(company, text, hours):
    company.load("people", f"id;name;annual_hours\nE1;林淑芬;{text}\n")
    assert company.balances("E1") == {"annual": hours}


@pytest.mark.parametrize("reference", ["E2", "e2", "陈志豪", "howard", "E2@Example.com", "Someone <e2@example.com>"])
def test_a_manager_by_id_name_or_email(staffed, reference):
    staffed.load("people", f"id,name,manager\nE9,高明,{reference}\n")
    assert staffed.people()["E9"].manager == "E2"


def test_nobody_is_their_own_manager(company):
    report = company.load("people", "id,name,manager,deputy\nE1,林淑芬,E1,無\n")
    assert company.people() == {"E1": Person("E1", "林淑芬")}
    assert "own manager" in report.notes[0]


@pytest.mark.parametrize(
    ("column", "value", "problem"),
    [
        ("manager", "E99", "is no known person"),
        ("deputy", "王小明", "fits E3, E4: write the id"),
        ("office", "Tokyo", "unknown office"),
        ("email", "ming", "not one email address"),
        ("department", "部" * 256, "shorten it to 255"),
        ("department", "研\0發", "NUL"),
        ("department", "#N/A", "spreadsheet's error"),
        ("annual_hours", "15天", "turn days into hours"),
        ("annual_hours", "nan", "not a number of hours"),
        ("annual_hours", "1,200", "thousands or a decimal"),
        ("annual_hours", "99999999", "too many hours"),
    ],
)
def test_a_bad_value_is_named_and_nothing_is_stored(staffed, column, value, problem):
    message = staffed.refusal("people", f'員工名冊\n\nid,name,{column}\nE8,孙浩然,\nE9,高明,"{value}"\n')
    assert f'row 5, column C "{column}"' in message
    assert problem in message


def test_faults_are_listed_together_in_row_order(company):
    message = company.refusal("people", "id,name,manager\nE1,甲,E0\nE1,乙,\nE2,,\n1.2E+11,丙,\n")
    assert [line.split(":")[0].strip() for line in message.splitlines()[1:]] == [
        'row 2, column C "manager"',
        'row 3, column A "id"',
        'row 4, column B "name"',
        'row 5, column A "id"',
    ]
    assert "also the id of row 2" in message


def test_a_long_list_of_faults_is_cut(company):
    message = company.refusal("people", "id,name\n" + "".join(f"E{n},\n" for n in range(30)))
    assert len(message.splitlines()) == 22
    assert message.endswith("and 10 more")


def test_an_id_that_lost_its_zeros_adds_nobody(company):
    company.load("people", 'id,name\n="007",高明\n')
    assert 'already stored as "007"' in company.refusal("people", "id,name\n7,高明\n")


def test_an_extension_is_imported_as_written(company):
    company.load("people", "工號,姓名,分機號碼\nE1,林淑芬,0215\nE2,陳志豪,\n")
    assert [person.extension for person in company.people().values()] == ["0215", None]
