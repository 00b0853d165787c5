"""What a feature or a channel declares about itself, and the registry of those that `app.py` lists."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from enum import Enum
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from mishu import app


@dataclass(frozen=True)
class Feature:
    """A feature's parts, each named as `module:attribute` within its package, so that it loads only when needed.

    These are found by their place: `tables.py`, `headings.toml`, `templates/`, `static/`, and `locales/pages`,
    `errors`, `notices` and `tables`.
    """

    package: str
    settings: str | None = None
    """A pydantic model, whose fields join `Settings`."""
    skills: Sequence[str] = ()
    """Functions from the `Assistant` to a `Skill`."""
    pages: Sequence[str] = ()
    """Each is a `WebSection`: pages, API routes and links in the navigation."""
    tools: Mapping[str, str] = field(default_factory=dict)
    """By name, a read-only tool for agents: a function of the `Assistant`, a `Person` and a `Form` that gives a model.

    Its docstring and its two models describe it to the agent.
    """
    commands: Mapping[str, str] = field(default_factory=dict)
    """By name, a function or a `typer.Typer`. Their modules load at every start, so they import little."""
    importers: Mapping[str, str] = field(default_factory=dict)
    """By the kind that `mishu import` takes, an `Importer`, or a `TableImporter`, which the import page offers too."""
    jobs: Mapping[str, timedelta] = field(default_factory=dict)
    """Functions of the `Assistant` and the time, with their intervals. A function's name is stored, so it must stay."""
    checks: Mapping[str, str] = field(default_factory=dict)
    """By subject, a `Check` for `mishu doctor`."""
    held_files: Sequence[str] = ()
    """Columns that hold the ids of attachments. A file is kept for as long as one of them names it."""
    notices: Sequence[str] = ()
    """Subclasses of `Notice`, for the kinds that have more to show than a title."""
    encoders: Sequence[str] = ()
    """The `EncoderSpec`s that it uses, so that they are fetched ahead of need and checked by `mishu doctor`."""
    hooks: Mapping[str, str] = field(default_factory=dict)
    """By the name of a `Hook`, the function that it calls."""
    conversation_prefixes: Sequence[str] = ()
    """Conversations named `PREFIX:…` are this channel's own, and the API refuses to name them."""

    @property
    def folder(self) -> Path:
        return Path(sys.modules[self.package].__path__[0])

    def load(self, part: str) -> Any:
        return resolve_name(f"{self.package}.{part}")


class SettingKind(Enum):
    """Marks a setting, in `Annotated`, that a made-up company must not take from the real one."""

    OUTSIDE_SYSTEM = "A system of record, a store or a broker"
    BOT_TOKEN = "It turns a chat platform on"


@cache
def features() -> tuple[Feature, ...]:
    return tuple(import_module(package).FEATURE for package in app.PACKAGES)


def feature_paths(name: str) -> list[Path]:
    """The file or folder at this relative path, in each feature that has one."""
    return [path for feature in features() if (path := feature.folder / name).exists()]
