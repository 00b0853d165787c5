"""What a person can do by hand instead of in words. A channel sends the Control back in a message."""

from dataclasses import field
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from mishu.immutable import immutable

_Value = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000, pattern=r"^[^\x00]*$")]


class Control(BaseModel):
    """Values sent from a button or a form. The skill checks them as it would words, and none can confirm."""

    model_config = ConfigDict(frozen=True)

    skill: str
    values: dict[str, _Value] = Field(default={}, max_length=20)


class Button(BaseModel):
    label: str
    control: Control


@immutable
class Input:
    name: str
    label: str
    kind: Literal["text", "choice", "moment", "person"]
    value: str = ""
    options: dict[str, str] = field(default_factory=dict)
    """For a choice, each value with its words."""


@immutable
class CardForm:
    """A form on a card. The inputs that were changed go back as a Control's values."""

    skill: str
    inputs: list[Input]


class Subject(BaseModel):
    """Something that a conversation is working on, such as a draft."""

    label: str
    buttons: list[Button] = Field(default_factory=list)
    link: str | None = None
    """The path of its page in the web app."""
    icon: str = "file"
