"""Makes an operation's call, and reads its answer into Mishu's own fields."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from time import monotonic
from typing import Annotated, Any, TypeVar

import jmespath
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError, ValidationInfo

from mishu.errors import describe_invalid
from mishu.language.printable import printable
from mishu.remote import templates
from mishu.remote.client import Client, HttpResponse, RemoteError, RemoteTimeoutError, UnsentError, status_error
from mishu.remote.settings import Api, Operation

_MAX_TEXT = 500
_REFUSALS = (400, 409, 410, 412, 413, 415, 422)
# These are dates to the day, minute or second. Unix time has 10 or 13 digits.
_DATE_IN_DIGITS = re.compile(r"\d{8}|\d{12}|\d{14}")


class DeclinedError(UnsentError):
    """The server understood the request, and refused it."""

    def __init__(self, host: str, code: str, text: str) -> None:
        super().__init__(f"{host} refused: {text or code or 'it gave no reason'}")
        self.code, self.text = code, text


def one_line(text: str) -> str:
    return " ".join(printable(text).split())[:_MAX_TEXT]


def _moment(value: Any, info: ValidationInfo) -> Any:
    text = str(value).strip()
    is_date_in_digits = _DATE_IN_DIGITS.fullmatch(text)
    if info.context and (is_date_in_digits or isinstance(value, str)):
        return datetime.strptime(text, info.context)
    if is_date_in_digits:
        raise ValueError("a date in digits alone would be taken for Unix time")
    return text.replace("/", "-") if isinstance(value, str) else value


Text = Annotated[str, AfterValidator(one_line)]
Moment = Annotated[datetime, BeforeValidator(_moment)]


class Shape(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)


S = TypeVar("S", bound=Shape)


@dataclass(frozen=True)
class Result:
    api: Api
    name: str
    operation: Operation
    answer: Any
    is_write: bool = False
    url: str = ""
    response: HttpResponse | None = None

    def find(self, expression: str | None) -> Any:
        return _search(expression, self.answer) if expression else self.answer

    def one(self, shape: type[S]) -> S | None:
        found = self.find(self.operation.result)
        if found in (None, {}, []) or (found is True and self.is_write):
            return None
        # A server may answer a write with its number alone.
        return self.read(shape, found if isinstance(found, dict | list) else {"number": found})

    def many(self, shape: type[S]) -> list[S]:
        return [self.read(shape, record) for record in self.records()]

    def records(self) -> list[Any]:
        found = [] if self.answer is None else self.find(self.operation.result)
        if not isinstance(found, list):
            raise RemoteError(f"The answer of {self.api.host} has no list where `{self.name}.result` points")
        return found

    def read(self, shape: type[S], record: Any) -> S:
        places = self.operation.fields
        if not isinstance(record, dict):
            raise RemoteError(f"The answer of {self.api.host} has no record where `{self.name}.result` points")
        found = {
            name: _search(places[name], record) if name in places else record.get(name) for name in shape.model_fields
        }
        try:
            given = {name: value for name, value in found.items() if value not in (None, "")}
            return shape.model_validate(given, context=self.api.time_format)
        except ValidationError as error:
            fault = f"The answer of {self.api.host} cannot be read ({describe_invalid(error)})"
            raise RemoteError(f"{fault}: check `{self.name}.fields` and `time_format`") from None


class Caller:
    def __init__(self, api: Api, operations: Mapping[str, Operation]) -> None:
        self._api = api
        self._operations = operations
        self._client = Client(api)
        self._slow_until = 0.0

    def operation(self, name: str) -> Operation:
        return self._operations[name]

    def offers(self, name: str) -> bool:
        return bool(self._operations[name].call)

    def call_or_fail_fast(self, name: str, values: Mapping[str, Any], url: str | None = None) -> Result:
        """Make a call, but fail at once soon after a time-out, so that one turn does not wait out several."""
        if monotonic() < self._slow_until:
            raise RemoteTimeoutError(f"{self._api.host} did not answer a moment ago")
        try:
            return self.call(name, values, url=url)
        except RemoteTimeoutError:
            self._slow_until = monotonic() + self._api.timeout_seconds
            raise

    def call(self, name: str, values: Mapping[str, Any], is_write: bool = False, url: str | None = None) -> Result:
        """Make the named call, to `url` if that is given. A write may be answered with `true`, or with nothing."""
        api, operation = self._api, self._operations[name]
        try:
            method, path = templates.path_of(operation, values)
            headers = {"Accept": "application/json"} | templates.headers_of(operation, values)
            body = templates.body_of(operation, values)
        except (ValueError, TypeError) as error:
            raise UnsentError(f"A placeholder of `{name}` cannot be filled ({error}): correct its format") from error
        url = url or api.url.rstrip("/") + path
        answer = self._client.send(method, url, headers, **body)
        if answer.status in operation.empty_on:
            return Result(api, name, operation, None)
        is_refusal = answer.status in _REFUSALS
        is_blank = answer.status == 204 or (is_write and not answer.content)
        if not (is_refusal or 200 <= answer.status < 300):
            raise status_error(api, answer.status)
        try:
            content = None if is_blank else json.loads(answer.content)
        except (ValueError, RecursionError):
            if not is_refusal:
                raise RemoteError(
                    f"The answer of {api.host} is not JSON: check `{name}.call` and the account"
                ) from None
            content = answer.content.decode(errors="replace")
        if is_refusal or (api.refused_when and not is_blank and _search(api.refused_when, content)):
            raise self._declined(content)
        return Result(api, name, operation, content, is_write, url, answer)

    def _declined(self, content: Any) -> DeclinedError:
        api = self._api
        if isinstance(content, str):
            return DeclinedError(api.host, "", "" if content.lstrip().startswith("<") else one_line(content))
        code, text = _search(api.error_code or "code", content), _search(api.error_text or "message", content)
        return DeclinedError(api.host, "" if code is None else one_line(str(code)), one_line(str(text or "")))


def _search(expression: str, content: Any) -> Any:
    try:
        return jmespath.search(expression, content)
    except (ValueError, TypeError) as error:
        # The library's message is not passed on, since it quotes the value, which may be private.
        raise RemoteError(f"The expression {expression!r} does not fit the answer ({type(error).__name__})") from None
