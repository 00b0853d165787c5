"""Reads a list to its end, page by page. A list that can't be read whole is an error, never a shorter list."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

import httpx2

from mishu.remote.calls import Caller, Result, S
from mishu.remote.client import RemoteError, is_same_site
from mishu.remote.settings import ListOperation

MOST_PAGES = 200

# APIs commonly give these names to what says that a list goes on. They are compared in lower case, as letters alone.
_COUNTS = re.compile(r"(odata)?count|total(count|size|records?|rows|items|elements|results|num)?|(record|row)s?count")
_PAGE_COUNTS = re.compile(r"totalpages?|pages?count|pages|lastpage")
_MORE = re.compile(r"has(more|next)(page)?|(odata)?next(link|url|page|cursor|token|pagetoken|offset)?")


def read_list(caller: Caller, name: str, values: Mapping[str, Any], shape: type[S]) -> list[S]:
    """Call a `ListOperation` for each of its pages, and return all the records."""
    operation = caller.operation(name)
    assert isinstance(operation, ListOperation)
    place: dict[str, Any] = {"page": operation.first_page, "offset": 0, "cursor": None}
    found: list[S] = []
    seen: set[str] = set()
    url = total = None
    for _ in range(MOST_PAGES):
        result = caller.call_or_fail_fast(name, {**values, **place}, url)
        records = result.records()
        keys = [json.dumps(record, sort_keys=True) for record in records]
        # A record that is added between two calls pushes an earlier one onto the next page.
        fresh = [result.read(shape, record) for key, record in zip(keys, records, strict=True) if key not in seen]
        if records and not fresh:
            raise _cut_short(result, "gave the same page twice")
        found += fresh
        seen.update(keys)
        total = total if result.answer is None else _total(result, operation)
        if not (following := _following(result, operation, is_full=total is not None and len(found) >= total)):
            _require_whole(result, operation, len(found), total, is_later_page=url is not None)
            return found
        place = {"page": place["page"] + 1, "offset": place["offset"] + len(records), "cursor": following}
        url = None if operation.names_its_page else _address(result, following)
    raise _cut_short(result, f"has more than {MOST_PAGES} pages")


def _following(result: Result, operation: ListOperation, is_full: bool) -> Any:
    """Return what leads to the next page, which is false after the last."""
    if result.answer is None:
        return None
    if operation.next:
        return result.find(operation.next)
    if operation.names_its_page:
        return bool(result.records()) and not is_full
    return result.response and result.response.next_url


def _address(result: Result, following: Any) -> str:
    try:
        here = httpx2.URL(result.url)
        target = here.join(following) if isinstance(following, str) else None
    except httpx2.InvalidURL:
        target = None
    # The call carries the account, so it goes to no other server.
    if target is None or not is_same_site(here, target):
        raise _cut_short(result, "names a next page that is not an address on that server")
    return str(target)


def _total(result: Result, operation: ListOperation) -> int | None:
    header = result.response and result.response.total_count
    total = _whole_number(result.find(operation.total) if operation.total else header)
    if operation.total and total is None and result.records():
        raise _cut_short(result, f"has no count where `{result.name}.total` points")
    return total


def _require_whole(
    result: Result, operation: ListOperation, count: int, total: int | None, is_later_page: bool
) -> None:
    if total is not None and count < total:
        raise _cut_short(result, f"gave {count} of {total} records")
    if not (is_later_page or operation.is_mapped) and (sign := next(_signs_of_more(result.answer, count), None)):
        raise _cut_short(result, f"has `{sign}`, so it seems to go on (if not, set `{result.name}.unpaged`)")


def _signs_of_more(answer: Any, count: int) -> Iterator[str]:
    """Yield the names of the fields around a list that say that it is only a part."""
    for name, value in answer.items() if isinstance(answer, dict) else ():
        key, number = re.sub("[^a-z]", "", name.lower()), _whole_number(value) or 0
        is_short = (_COUNTS.fullmatch(key) and number > count) or (_PAGE_COUNTS.fullmatch(key) and number > 1)
        if is_short or (_MORE.fullmatch(key) and value and value not in ("0", "false")):
            yield name
        yield from _signs_of_more(value, count)


def _whole_number(value: Any) -> int | None:
    return int(text) if (text := str(value)).isdecimal() and len(text) < 10 else None


def _cut_short(result: Result, why: str) -> RemoteError:
    fix = f"map its paging, with `{result.name}.next`, `{result.name}.total`, {{page}} or {{offset}}"
    return RemoteError(f"The list of {result.api.host} can't be read whole, since it {why}: {fix}")
