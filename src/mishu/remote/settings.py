"""Where a server is, and how its calls are spelled."""

import re
from collections.abc import Collection, Iterator
from string import Formatter
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    FilePath,
    HttpUrl,
    JsonValue,
    SecretStr,
    model_validator,
)

from mishu.oauth import OAuthSettings


def _web_address(url: str) -> str:
    try:
        address = HttpUrl(re.sub(r"(?i)^webcal:", "https:", url.strip()))
    except ValueError:
        # The parser's message is not passed on, since it quotes the address, and a feed's address is a secret.
        raise ValueError("write a whole address, starting with https:// or http://") from None
    if address.username or address.password:
        raise ValueError("put the account in `username` and `password`, not in the URL")
    return str(address)


def _header_value(secret: SecretStr) -> SecretStr:
    if not re.fullmatch(r"[!-~]([ -~]*[!-~])?", secret.get_secret_value()):
        raise ValueError("it goes in a header, so it must be printable ASCII with no space at either end")
    return secret


def _jmespath(expression: str) -> str:
    # A plain name needs no parsing, which saves time at every start: the defaults are all plain names.
    if expression.isascii() and expression.isidentifier():
        return expression
    import jmespath

    try:
        jmespath.compile(expression)
    except ValueError:
        raise ValueError(f"{expression!r} is not JMESPath, which needs double quotes around a Chinese name") from None
    return expression


WebAddress = Annotated[str, AfterValidator(_web_address)]
HeaderName = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]+$")]
HeaderSecret = Annotated[SecretStr, AfterValidator(_header_value)]
Expression = Annotated[str, AfterValidator(_jmespath)]
Code = Annotated[str, Field(coerce_numbers_to_str=True)]

PAGING_PLACEHOLDERS = ("page", "offset", "cursor")


class ServerSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    url: WebAddress
    token: HeaderSecret | None = None
    username: Code | None = None
    password: SecretStr = SecretStr("")
    oauth: OAuthSettings | None = None
    headers: dict[HeaderName, HeaderSecret] = {}
    ca_file: FilePath | None = None
    timeout_seconds: float = Field(default=10, gt=0, le=600)

    @model_validator(mode="after")
    def _signs_in_one_way(self) -> Self:
        if self.token and self.username:
            raise ValueError("give a `token` or a `username`, not both")
        if self.oauth and (self.token or self.username):
            raise ValueError("`oauth` takes the place of `token` and `username`")
        return self

    @property
    def host(self) -> str:
        """The host alone, for use in messages, since the rest of a URL can be a secret."""
        return self.url.split("/")[2]


class Operation(BaseModel):
    """One call. Its text may hold placeholders, such as `{employee}` or `{start:%Y/%m/%d}`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    call: str = Field(default="", pattern=r"^((GET|POST|PUT|PATCH|DELETE) /\S*)?$")
    """The method and the path. It is empty if the server has no such call."""
    headers: dict[HeaderName, str] = {}
    body: JsonValue = None
    encoding: Literal["json", "form"] = "json"
    result: Expression | None = None
    """Where in the answer the record or the list is."""
    fields: dict[str, Expression] = {}
    """Where in a record each of Mishu's fields is, if not under its own name."""
    empty_on: list[int] = []
    """HTTP statuses that mean that there is no such record."""

    @model_validator(mode="after")
    def _form_is_flat(self) -> Self:
        is_flat = isinstance(self.body, dict) and not any(isinstance(v, dict | list) for v in self.body.values())
        if self.encoding == "form" and not is_flat:
            raise ValueError("a form's `body` is one table of plain values")
        return self

    def over(self, usual: "Operation") -> "Operation":
        return usual.model_copy(update={name: getattr(self, name) for name in self.model_fields_set})

    @property
    def placeholders(self) -> set[str]:
        return set(_placeholders([self.call, *self.headers.values(), self.body]))

    def check(self, name: str, placeholders: Collection[str], fields: Collection[str]) -> None:
        if unknown := self.placeholders.difference(placeholders):
            raise ValueError(f"{name} has no placeholder {{{min(unknown)}}}: there are {', '.join(placeholders)}")
        if unknown := self.fields.keys() - set(fields):
            raise ValueError(f"{name} has no field {min(unknown)!r}: there are {', '.join(fields)}")


class ListOperation(Operation):
    """A call whose list may come in pages."""

    next: Expression | None = None
    """Where the answer says that there is more: the next page's address, its cursor, or a flag."""
    total: Expression | None = None
    """Where the answer has the count of all records."""
    first_page: int = Field(default=1, ge=0, le=1)
    unpaged: bool = False
    """The list is whole, even if the answer has a field that looks like a larger count."""

    @model_validator(mode="after")
    def _has_its_cursor(self) -> Self:
        if "cursor" in self.placeholders and not self.next:
            raise ValueError("{cursor} needs `next`, which says where the answer has it")
        return self

    @property
    def names_its_page(self) -> bool:
        """Whether the call says which page it wants. If not, the server gives the address of the next."""
        return not self.placeholders.isdisjoint(PAGING_PLACEHOLDERS)

    @property
    def is_mapped(self) -> bool:
        """Whether the settings say how the list ends."""
        return bool(self.unpaged or self.next or self.total or self.names_its_page)


class Api(ServerSettings):
    refused_when: Expression | None = None
    """An expression that is true for an answer that is a refusal although its status is 2xx."""
    error_code: Expression | None = None
    error_text: Expression | None = None
    time_format: str | None = None
    """How answers write a date and time, if not as ISO 8601 does."""

    @model_validator(mode="after")
    def _is_a_root(self) -> Self:
        if "?" in self.url or "#" in self.url:
            raise ValueError("`url` is the root of the API: put a query in the `call` that needs it")
        return self


def _placeholders(template: JsonValue) -> Iterator[str]:
    if isinstance(template, str):
        yield from (name for _, name, _, _ in Formatter().parse(template) if name is not None)
    elif isinstance(template, dict | list):
        for part in template.values() if isinstance(template, dict) else template:
            yield from _placeholders(part)
