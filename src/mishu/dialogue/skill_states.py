"""The skills' states in one thread. Each is decoded only when it is needed, and encoded only if it may have changed."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from pydantic import BaseModel

from mishu.dialogue.skill import AnySkill
from mishu.dialogue.state import StoredStates
from mishu.lazy import Memo

_BLANKS = Memo[type[BaseModel], BaseModel](lambda state_type: state_type())


@lru_cache(maxsize=1)
def _state_types(skills: tuple[AnySkill, ...]) -> dict[str, type[BaseModel]]:
    return {skill.name: skill.state_type for skill in skills}


class SkillStates:
    """`states[name]` is the state for a skill to change, and `to_read` gives one that nobody may change."""

    def __init__(self, skills: Sequence[AnySkill], stored: StoredStates) -> None:
        self._types = _state_types(tuple(skills))
        self._stored = dict(stored)
        self._decoded: dict[str, BaseModel] = {}
        self._changed: dict[str, BaseModel] = {}

    def __getitem__(self, name: str) -> BaseModel:
        if name not in self._changed:
            self[name] = self.to_read(name) if name in self._stored else self._types[name]()
        return self._changed[name]

    def __setitem__(self, name: str, state: BaseModel) -> None:
        self._changed[name] = self._decoded[name] = state

    def to_read(self, name: str) -> BaseModel:
        if name not in self._decoded:
            if name not in self._stored:
                return _BLANKS[self._types[name]]
            self._decoded[name] = self._types[name].model_validate_json(self._stored[name])
        return self._decoded[name]

    def stored_over(self, stored: StoredStates) -> StoredStates:
        """Return what to store in place of `stored`, which keeps only the states of skills that are not installed."""
        unknown = {name: values for name, values in stored.items() if name not in self._types}
        same = {name: values for name, values in self._stored.items() if name in self._types}
        return unknown | {name: same[name] for name in same if name not in self._changed} | encoded(self._changed)


def encoded(states: Mapping[str, BaseModel]) -> StoredStates:
    """Return what is stored of the states. Blank ones are left out."""
    return {name: each.model_dump_json() for name, each in states.items() if vars(each) != vars(_BLANKS[type(each)])}
