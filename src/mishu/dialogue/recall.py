"""Builds a turn's context from the history. Nothing is copied, so erasing the history erases the context."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Protocol

from mishu.company.people import Directory
from mishu.dialogue.context import Context, Said
from mishu.dialogue.messages import Message, Spoken
from mishu.dialogue.state import Session
from mishu.immutable import immutable

_OLDER_MESSAGES = 200
_LONGEST_REMARK = 2000
_GIST_CHARACTERS = 60
_SHORTEST_GIST = 4


@immutable
class ContextScope:
    """The person and the place in a conversation that a context is built for."""

    message: Message
    thread: int
    session: Session


@immutable
class Remark:
    user: str
    at: datetime
    text: str
    is_open: bool
    """The whole group saw it and its reply."""
    reply: str


class MessageHistory(Protocol):
    """Reads recent messages. Each method returns the latest that match, oldest first."""

    def own(self, scope: ContextScope, since: datetime, limit: int, skip: int = 0) -> list[Remark]:
        """Return the session's messages, and the person's unaddressed talk after `since`.

        With `skip`, leave out replies.
        """

    def others(self, scope: ContextScope, since: datetime, limit: int) -> list[Remark]:
        """Return what other people said openly after `since`, with no replies."""


@immutable
class ContextBuilder:
    talk: MessageHistory
    directory: Directory
    time_out: timedelta
    messages: int
    condensed_characters: int

    def context(self, scope: ContextScope, tone: str) -> Context:
        session, in_group = scope.session, scope.message.group
        since = (session.started_at or session.last_at) - self.time_out
        own = self.talk.own(scope, since, self.messages)
        if scope.message.earlier is not None:
            own, older, others = self._from_thread(scope, scope.message.earlier, own)
        else:
            older = self.talk.own(scope, since, _OLDER_MESSAGES, len(own)) if len(own) == self.messages else []
            others = self.talk.others(scope, session.last_at - self.time_out, self.messages) if in_group else []
        names = {user: self._name(user) for user in {remark.user for remark in own + others}}

        def said(remark: Remark) -> Said:
            # An answer in a group may be read by all, so it must not draw on a private reply.
            reply = remark.reply if remark.is_open or not in_group else ""
            return Said(names[remark.user], remark.at, remark.text, reply)

        condensed = condense([remark.text for remark in older], self.condensed_characters)
        return Context(tuple(map(said, own)), condensed, tuple(map(said, others)), tone)

    def _from_thread(
        self, scope: ContextScope, thread: Sequence[Spoken], stored: Sequence[Remark]
    ) -> tuple[list[Remark], list[Remark], list[Remark]]:
        """Return the person's latest messages, their older ones, and other people's. A thread does not time out."""
        session, user = scope.session, scope.message.user
        start = session.started_at if session.is_clean_start else None
        answered = {remark.text: remark for remark in stored}
        remarks = [
            Remark(one.user, one.at, one.text[:_LONGEST_REMARK], True, "")
            for one in thread
            if not one.text.startswith("/") and not (start and one.at <= start)
        ]
        own = [answered.get(remark.text, remark) for remark in remarks if remark.user == user]
        others = [remark for remark in remarks if remark.user != user]
        return own[-self.messages :], own[: -self.messages][-_OLDER_MESSAGES:], others[-self.messages :]

    def _name(self, user: str) -> str:
        person = self.directory.get(user)
        return person.name if person else user


def condense(texts: Sequence[str], budget: int) -> str:
    """Condense messages to a line each: the start of each distinct one with content.

    The first and the latest are kept.
    """
    distinct = dict.fromkeys(gist(text, _GIST_CHARACTERS) for text in texts)
    gists = [each for each in distinct if len(each) >= _SHORTEST_GIST]
    while len(gists) > 1 and len("\n".join(gists)) > budget:
        del gists[1]
    return "\n".join(gists)[:budget]


def gist(text: str, length: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1] + "…"
