"""A question about the directory, and what is remembered of the last one."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

NAME = "directory"

Relation = Literal["manager", "deputy", "reports", "covered", "colleagues"]
"""`covered` are those whose deputy someone is, and `colleagues` share their department."""
Detail = Literal["email", "extension", "department", "english_name", "id"]


class DirectoryQuestion(BaseModel):
    """Who is asked about, the relations to follow from them, and what to show of the people so reached."""

    model_config = ConfigDict(frozen=True)

    names: tuple[tuple[str, ...], ...] = ()
    """For each name, the ids of the people whom it fits."""
    departments: tuple[str, ...] = ()
    extension: str | None = None
    paths: tuple[tuple[Relation, ...], ...] = ()
    """我主管的主管 is one path of two steps, and 我的主管和代理人 is two paths. An empty one stays put."""
    details: tuple[Detail, ...] = ()
    excluded: tuple[str, ...] = ()
    unknown_name: str | None = None
    is_unanswerable: bool = False
    """It asks for something that the directory does not hold, such as a salary."""

    @property
    def has_subject(self) -> bool:
        return bool(self.names or self.departments or self.extension)


class DirectoryState(BaseModel):
    last: DirectoryQuestion | None = None
    answer: tuple[str, ...] = ()
    """The people whom 他 and "them" now mean."""
    is_asking: bool = False
    """The last reply asked who was meant."""
    choices: dict[str, str] = Field(default_factory=dict)
    """The id that each offered choice stands for."""
