"""The settings that all chat platforms share, and the type of their tokens."""

import re
from typing import Annotated

from pydantic import AfterValidator, BaseModel, NonNegativeInt, SecretStr


def clean_token(secret: SecretStr | None) -> SecretStr | None:
    """Strip a pasted token, and refuse one that could not go in a URL or a header."""
    text = revealed(secret).strip()
    if text and not re.fullmatch(r"[\w:.+/=-]+", text, re.ASCII):
        raise ValueError("it holds a space or another character that no token has: copy it again")
    return SecretStr(text) if text else None


def _stripped(secret: SecretStr | None) -> SecretStr | None:
    return SecretStr(text) if (text := revealed(secret).strip()) else None


def revealed(secret: SecretStr | None) -> str:
    return secret.get_secret_value() if secret else ""


def require_both(settings: BaseModel, first: str, second: str) -> None:
    if bool(getattr(settings, first)) != bool(getattr(settings, second)):
        raise ValueError(f"{first} and {second} must be set together")


PlatformToken = Annotated[SecretStr | None, AfterValidator(clean_token)]
PlatformSecret = Annotated[SecretStr | None, AfterValidator(_stripped)]
"""A key or a password that goes in no URL or header, and so may hold any character."""


class MessagingSettings(BaseModel):
    voice_message_seconds: NonNegativeInt = 60
