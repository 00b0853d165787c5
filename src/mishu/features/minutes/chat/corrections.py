"""Reads a message that changes the open minutes."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Any

from mishu import when
from mishu.dialogue.skill import Turn
from mishu.features.minutes.chat.instructions import stated_day
from mishu.features.minutes.chat.state import PHRASES, Command, Correct, Redo, Tell, Tick
from mishu.features.minutes.chat.ticking import tick_if_plain
from mishu.features.minutes.edits import (
    AddItem,
    ChangeFacts,
    ChangeItem,
    CorrectLine,
    NameSpeaker,
    RemoveItem,
    ReplaceWords,
)
from mishu.features.minutes.questions import Focus
from mishu.features.minutes.questions.clues import SearchableText, read_clues
from mishu.features.minutes.questions.question import take_item
from mishu.features.minutes.records import Action, ItemKind
from mishu.features.minutes.stored import Minutes
from mishu.language.folding import fold
from mishu.language.scan import Scan, Stretch

_AROUND_A_VALUE = ' \t:：,，。.「」『』"“”'
_PLAINLY_NAMED = 0.6


def task_named(scan: Scan, actions: list[Action]) -> int | None:
    """Return the index of the one task that the unmarked words name."""
    clues = [clue for clue in read_clues(scan.text) if not clue.is_light]
    tasks = [f"{action.task} {action.quote}" for action in actions]
    scores = [sum(clue.found_in(said) for clue in clues) / (len(clues) or 1) for said in map(SearchableText, tasks)]
    best = max(scores, default=0)
    return scores.index(best) if best >= _PLAINLY_NAMED and scores.count(best) == 1 else None


class Corrections:
    def __init__(self, turn: Turn, minutes: Minutes, focus: Focus) -> None:
        self._turn, self._minutes, self._focus = turn, minutes, focus
        self._scan = turn.utterance.scan(PHRASES)
        self._plain = self._scan.without_marks(PHRASES)
        self.is_explicit = True
        """False if the words could also be meant for something else, as 改成下週三 could."""

    def read(self) -> Command | None:
        ways: tuple[Callable[[], Command | None], ...] = (
            self._added, self._of_the_whole, self._of_a_line, self._of_a_speaker, self._of_an_item, self._of_words,
        )  # fmt: skip
        command = next((command for way in ways if (command := way())), None)
        return replace(command, version=self._minutes.entry.version) if isinstance(command, Correct) else command

    def _added(self) -> Command | None:
        scan = self._scan.copy()
        if match := self._plain.has("adds_decision"):
            return Correct(AddItem("decisions", self._rest(match)))
        if not (match := self._plain.has("adds_action")):
            return None
        scan.mark(0, match.end())
        pieces = [scan.trim(piece, "around_a_task", "around_a_task") for piece in scan.between("mention")]
        task = " ".join(filter(None, map(scan.words, pieces))).strip(_AROUND_A_VALUE)
        return Correct(AddItem("actions", task, self._owner(), self._due()))

    def _of_the_whole(self) -> Command | None:
        if match := self._plain.has("sets_title"):
            return Correct(ChangeFacts({"title": self._rest(match)}))
        if self._scan.has("sets_day") and (day := stated_day(self._turn)):
            return Redo(day)
        return Redo() if self._scan.has("regenerates") else None

    def _of_a_line(self) -> Command | None:
        if match := self._plain.has("sets_line"):
            return Correct(CorrectLine(int(self._groups(match)[0]) - 1, self._rest(match)))
        if match := self._plain.has("sets_speaker_of_line"):
            line, name = self._groups(match)
            return Correct(NameSpeaker(self._owner() or name, lines=[int(line) - 1]))
        return None

    def _of_a_speaker(self) -> Command | None:
        labels = {"".join(fold(line.speaker).split()): line.speaker for line in self._minutes.lines if line.speaker}
        match = self._plain.has("speaker_label")
        if not match and (naming := self._of_a_named_speaker()):
            return naming
        if not match or not (verb := self._plain.after(match.end(), "is")):
            return None
        label = labels.get("".join(match[0].split()), self._plain.words(Stretch(*match.span())))
        return Correct(NameSpeaker(self._rest(verb), label))

    def _of_a_named_speaker(self) -> Command | None:
        """Read `Calvin Hung 是洪啟文`: a label, and then nothing but one colleague's name."""
        folded, people = self._plain.folded.rstrip("。.! "), self._turn.utterance.people
        if not people or people[-1].end != len(folded) or len(people[-1].value.people) != 1:
            return None
        for label in dict.fromkeys(line.speaker for line in self._minutes.lines if line.speaker):
            between = folded[len(label) : people[-1].start].strip()
            if folded.startswith(fold(label)) and PHRASES.pattern("is").fullmatch(between):
                return Correct(NameSpeaker(people[-1].value.people[0].name, label))
        return None

    def _of_an_item(self) -> Command | None:
        scan = self._plain.copy()
        numbered = take_item(scan)
        for mention in [*self._turn.utterance.people, *self._turn.utterance.times]:
            if scan.text[mention.start] == scan.folded[mention.start]:
                scan.text = (
                    scan.text[: mention.start] + self._scan.text[mention.start : mention.end] + scan.text[mention.end :]
                )
        verbs = {cue: scan.has(cue) for cue in ("not_done", "done", "removes", "becomes", "assigns")}
        if not any(verbs.values()):
            return None
        for cue in (*verbs, "asks_who", "asks_when", "action_word"):
            scan.take(cue)
        if not (target := numbered or self._item_meant(scan)):
            return None
        kind, index = target[0] or self._focus.kind or "actions", target[1]
        if verbs["removes"]:
            return Correct(RemoveItem(kind, index))
        changes: dict[str, Any] = {
            key: value for key, value in (("owner", self._owner()), ("due", self._due())) if value
        }
        if kind == "actions" and (verbs["not_done"] or verbs["done"]) and not (changes and verbs["becomes"]):
            return self._ticked(index, done=not verbs["not_done"])
        if kind == "actions" and changes:
            return Correct(ChangeItem(kind, index, changes))
        return self._reworded(kind, index) if numbered else None

    def _ticked(self, index: int, done: bool) -> Command:
        entry, actions = self._minutes.entry, self._minutes.findings.actions
        if not 0 <= index < len(actions):
            # The service says how many there are.
            return Tick(entry.id, index, done, entry.version, "")
        return tick_if_plain(
            self._turn, actions[index], Tick(entry.id, index, done, entry.version, actions[index].task)
        )

    def _item_meant(self, scan: Scan) -> tuple[ItemKind | None, int] | None:
        """Find the item by its words, or else take the one that the last answer was about."""
        self.is_explicit = False
        if self._plain.has("quoted"):
            return None
        if any(not clue.is_light for clue in read_clues(scan.text)):
            index = task_named(scan, self._minutes.findings.actions)
            return None if index is None else ("actions", index)
        return (self._focus.kind, self._focus.indexes[0]) if len(self._focus.indexes) == 1 else None

    def _reworded(self, kind: ItemKind, index: int) -> Command:
        match = self._plain.has("new_words")
        if not match or self._plain.has("asks_when", 0, match.start()):
            return Tell("how-to-correct")
        field = "text" if kind == "decisions" else "owner" if self._plain.has("asks_who", 0, match.start()) else "task"
        return Correct(ChangeItem(kind, index, {field: self._rest(match)}))

    def _of_words(self) -> Command | None:
        quoted = [self._groups(match)[0] for match in self._plain.find_all("quoted")]
        if len(quoted) == 2 and (self._plain.has("becomes") or self._plain.has("replaces")):
            self.is_explicit = True
            return Correct(ReplaceWords(*quoted))
        if match := self._plain.has("replaces"):
            old, new = self._groups(match)
            if any(old in line.text or old == line.speaker for line in self._minutes.lines):
                self.is_explicit = False
                return Correct(ReplaceWords(old, new))
        return None

    def _owner(self) -> str | None:
        """Return the last person named, by the meeting's name for them if it has one."""
        scan, present = self._scan, self._minutes.findings.participants
        found = [(scan.folded.rfind(fold(name)), len(name), name) for name in present if fold(name) in scan.folded]
        for mention in self._turn.utterance.people:
            names = [name for person in mention.value.people for name in (person.name, person.english_name) if name]
            typed = scan.typed[mention.start : mention.end]
            usual = names[0] if len(mention.value.people) == 1 and mention.value.kind != "english" else typed
            found.append((mention.start, 0, next((name for name in names if name in present), usual)))
        if mine := scan.has("to_me"):
            found.append((mine.start(), 0, self._turn.person.name))
        return max(found)[2] if found else None

    def _due(self) -> date | None:
        reading = when.Reading("nearest", "future", "future", self._turn.that_day)
        periods = [
            period for time in self._turn.utterance.times for period in time.value.resolve(self._turn.now, reading)
        ]
        days = [edge.day for period in periods if (edge := period.last or period.first) and edge.dated]
        return days[-1] if days else None

    def _rest(self, match: re.Match[str]) -> str:
        return self._scan.typed[match.end() :].strip(_AROUND_A_VALUE)

    def _groups(self, match: re.Match[str]) -> list[str]:
        spans = (match.span(number) for number, group in enumerate(match.groups(), 1) if group)
        return [self._scan.typed[start:end] for start, end in spans]
