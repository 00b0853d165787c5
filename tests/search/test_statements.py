import pytest

from mishu.search.passages import Passage
from mishu.search.statements import labels, statement_texts


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("補助如下：\n一、國內五百元。\n二、國外九百元。", "補助如下： 二、國外九百元。"),
        ("補助如下：\n一、國內五百元。\n收據須保存一年。", "收據須保存一年。"),
        ("問：可以帶眷屬嗎？\n答：可以。每人限兩位。", "問：可以帶眷屬嗎？ 每人限兩位。"),
        ("應於三日前申請。但急件不在此限。", "應於三日前申請。 但急件不在此限。"),
        ("車位每月一千元。大門十點關閉。", "大門十點關閉。"),
    ],
)
def test_a_statement_is_read_with_what_governs_it(text, last):
    assert statement_texts(Passage(text))[-1] == last


def test_a_row_stays_whole_under_its_column_names():
    row = Passage("| 專員 | 三千元。須附收據。 |", table_head="| 職級 | 補助 |")
    assert statement_texts(row) == ["職級：專員；補助：三千元。須附收據。"]


def test_a_clause_number_is_no_label():
    assert labels(Passage("", title="工作規則", headings=("工資", "第 12 條"))) == ["工作規則", "工資"]


def test_a_turn_is_read_after_the_one_before_it_and_not_after_a_note():
    talk = Passage("甲：場地呢？\n乙：週五前訂。\n→ 週五前 = 12/11\n甲：好。", kind="minutes")
    assert statement_texts(talk)[1:] == ["甲：場地呢？ 乙：週五前訂。", "→ 週五前 = 12/11", "乙：週五前訂。 甲：好。"]
