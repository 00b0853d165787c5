"""The errors by which a service refuses a request. Each code is a message in `locales/`."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from mishu.errors import MishuError
from mishu.feature import feature_paths
from mishu.language.catalogue import Catalogue
from mishu.language.locale import Locale

WORDS = Catalogue(Path(__file__).parent / "locales", feature_paths("locales/errors"))


class ServiceError(MishuError):
    def __init__(self, code: str, **details: str | float) -> None:
        self.code = code
        self.details = details
        self.words: Callable[[Locale], str] = lambda locale: WORDS[locale](f"error-{code}", **details)

    @classmethod
    def worded(cls, code: str, words: Callable[[Locale], str]) -> Self:
        """Make an error whose message comes from another catalogue."""
        error = cls(code)
        error.words = words
        return error

    def __str__(self) -> str:
        return self.words("en")


class ForbiddenError(ServiceError):
    pass


class NotFoundError(ServiceError):
    """The record does not exist, or the actor may not see it."""


class ConflictError(ServiceError):
    """The request conflicts with the records as they now stand."""


class InvalidError(ServiceError):
    pass


class UnknownCallerError(ServiceError):
    pass


class TooManyError(ServiceError):
    pass


class OutsideSystemError(ServiceError):
    """A system of the company's that the request needs did not answer."""
