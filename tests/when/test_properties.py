from datetime import date, datetime, time, timedelta
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from mishu.when import Reading, parse, scan
from mishu.when.folding import fold
from mishu.when.vocabulary.lexicon import lexicon

quick = settings(derandomize=True, deadline=None, database=None, max_examples=200)

fragments = st.one_of(
    st.sampled_from(sorted(lexicon().words)),
    st.sampled_from([*"/-.:到點月號年天三十 ", "\ud800", "9" * 30]),
    st.integers(0, 32).map(str),
    st.integers(0, 10_000).map(str),
)
texts = st.one_of(st.text(), st.builds(str.join, st.sampled_from(["", " "]), st.lists(fragments, max_size=10)))
days = st.dates(date(1950, 1, 1), date(2090, 1, 1))
preferences = st.sampled_from(["future", "past", "nearest"])


@quick
@given(texts, st.datetimes(), preferences)
def test_any_text_gives_ordered_spans(text, now, prefer):
    for span in parse(text, now, prefer):
        assert span.start <= span.end
        assert span.text == text[slice(*span.position)]


@quick
@given(texts, st.datetimes(), st.dates())
def test_expressions_never_overlap_or_raise(text, now, that_day):
    expressions = scan(text)
    assert all(one.position[1] <= other.position[0] for one, other in pairwise(expressions))
    for expression in expressions:
        expression.resolve(now, Reading(that_day=that_day))


@quick
@given(st.text())
def test_folding_keeps_offsets(text):
    assert len(fold(text)) == len(text)


@quick
@given(days, st.sampled_from(["%Y-%m-%d", "%Y/%m/%d", "%Y年%m月%d日", "%Y%m%d", "%B %d, %Y", "%d %b %Y"]))
def test_a_full_date_reads_back(day, layout):
    [span] = parse(day.strftime(layout), datetime(2026, 12, 21))
    assert (span.start.date(), span.end - span.start) == (day, timedelta(1))


@quick
@given(days, st.integers(0, 6))
def test_next_weeks_day_is_the_same_in_every_language(today, weekday):
    expected = today + timedelta(7 - today.weekday() + weekday)
    name = "一二三四五六日"[weekday]
    for text in (f"下禮拜{name}", f"下周{name}", f"next {expected:%A}", f"{expected:%A} next week"):
        assert [span.start.date() for span in parse(text, datetime.combine(today, time()))] == [expected]


@quick
@given(days, days)
def test_preference_picks_the_side_of_today(today, day):
    now, text = datetime.combine(today, time(12)), f"{day.month}/{day.day}"
    assert parse(text, now, "past")[0].start.date() <= today <= parse(text, now, "future")[0].start.date()


@quick
@given(texts, days, preferences, preferences, preferences, st.none() | days, st.booleans())
def test_readings_that_agree_in_its_choices_resolve_alike(text, day, dates, month_days, weekdays, that_day, is_idle):
    now = datetime.combine(day, time(9))
    reading = Reading(dates, month_days, weekdays, that_day, (lambda each: each.day % 2) if is_idle else None)
    for used, fresh in zip(scan(text), scan(text), strict=True):
        used.resolve(now, Reading())
        assert used.resolve(now, reading) == fresh.resolve(now, reading)
