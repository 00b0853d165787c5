import csv
import io

from mishu.tables.writing import write_table


def cells(*row):
    return next(csv.reader(io.StringIO(write_table("a", "csv", [row]).content.decode("utf-8-sig"))))


def test_a_large_figure_keeps_all_its_digits():
    assert cells(10234.25, 1234567, 8.0, 0.1 + 0.2, -4) == ["10234.25", "1234567", "8", "0.3", "-4"]


def test_text_is_no_formula():
    assert cells("=1+1", "\t@sum", "1-2") == ["'=1+1", "' @sum", "1-2"]
