"""From a file to its minutes: the questions, the start, the wait and the result."""

from contextlib import suppress
from dataclasses import replace

from mishu.company.files import Upload
from mishu.db.write_guard import repeatable
from mishu.dialogue.cards import Card
from mishu.dialogue.messages import Work
from mishu.dialogue.proposals.vagueness import task_asked_for
from mishu.dialogue.skill import Response, Turn
from mishu.features.minutes.chat import cards
from mishu.features.minutes.chat.instructions import (
    SCOPES,
    added_to,
    asks_of_the_content,
    scope_asked_for,
    scope_picked,
)
from mishu.features.minutes.chat.state import Held, MinutesState
from mishu.features.minutes.questions import Focus
from mishu.features.minutes.service import MinutesService
from mishu.features.minutes.stored import MinutesEntry, MinutesError, Scope
from mishu.features.minutes.wording import WORDS
from mishu.immutable import immutable
from mishu.language.catalogue import Wording
from mishu.llm.interface import ModelError

_WORTH_ANOTHER_TRY = ("speech_model", "speech_server", "crashed")


@immutable
class MinutesIntake:
    turn: Turn
    state: MinutesState
    service: MinutesService

    @property
    def say(self) -> Wording:
        return WORDS[self.turn.locale]

    def receive(self, upload: Upload) -> Response:
        with repeatable():
            entry = self.service.hold(self.turn.person, upload.path, self.turn.now.date(), upload.sending)
        earlier = self.state.held
        if earlier and earlier.id != entry.id:
            with repeatable():
                self._cancel(earlier.id)
        self.state.held = Held(id=entry.id, name=entry.source.name)
        response = self.instruct()
        unused = [other.path.name for other in self.turn.uploads if other is not upload]
        response.card.warnings += [self.say("one-file", names=self.say.listed(unused))] if unused else []
        if earlier and earlier.id != entry.id:
            response.card.notices.append(self.say("replaced", name=earlier.name))
        return response

    def instruct(self) -> Response:
        turn, held = self.turn, self.state.held
        if held is None:
            return cards.info(self.say, "send-a-file")
        held.brief = added_to(held.brief, turn)
        is_question = asks_of_the_content(turn)
        scope = scope_asked_for(turn) or scope_picked(turn) or self._scope_by_model(held)
        if not (scope or is_question or held.has_failed or held.rounds > cards.ROUNDS):
            held.rounds += 1
            return cards.clarification(self.say, held)
        self.state.held = None
        brief = held.brief.model_copy(update={"scope": scope or held.brief.scope})
        with repeatable():
            entry = self.service.entry(turn.person, held.id)
            # An earlier run of this turn may have made them already.
            response = self.outcome(
                entry if entry.status == "ready" else self.service.start(turn.person, held.id, brief)
            )
        if is_question and response.kind == "minutes":
            answer = self.service.ask(turn.person, held.id, turn.utterance.typed, turn.now, turn.locale)
            response.card.notices.append(answer.text or self.say("unknown"))
        return response

    def outcome(self, entry: MinutesEntry) -> Response:
        state = self.state
        state.working = [each for each in state.working if each != entry.id] + [entry.id] * entry.is_under_way
        if entry.is_under_way:
            return cards.progress(self.say, entry)
        if entry.fault is None:
            return self.show(entry.id)
        response = cards.refusal(self.say, entry.fault, entry.source.name)
        if entry.fault.code not in _WORTH_ANOTHER_TRY:
            self._cancel(entry.id)
            return response
        state.held = Held(id=entry.id, name=entry.source.name, brief=entry.brief, has_failed=True)
        return replace(response, choices=[self.say("choice-retry")])

    def show(self, minutes_id: str) -> Response:
        turn, say = self.turn, self.say
        minutes = self.service.get(turn.person, minutes_id)
        self.state.open, self.state.focus = minutes_id, Focus()

        def said_of(subject: str) -> str:
            # A subject is no question, so a passage that is merely on it will do.
            found = self.service.ask(
                turn.person, minutes_id, subject, turn.now, turn.locale, with_model=False, by_words=True
            )
            return found.text or (found.related[0].text if found.related else "")

        choices = [say(f"choice-{key}") for key in ("attendees", "export", "close")]
        card = cards.minutes_card(say, minutes, said_of)
        data = minutes.as_data() | {"unmatched": (unmatched := self.service.unmatched(minutes))}
        if minutes.entry.owner == turn.person.id:
            card.warnings += cards.unmatched_warning(say, unmatched)
            if names := say.listed([each.name for each in self.service.owners_without_access(minutes)]):
                card.warnings.append(say("owners-without-access", names=names))
                choices.append(say("choice-share", names=names))
            choices += cards.confirm_choices(say, minutes)
        return Response("minutes", card, data, choices, sensitive=True, day=minutes.findings.date, opens_subject=True)

    def collect(self, minutes_id: str) -> Response:
        try:
            return self.outcome(self.service.progress(self.turn.person, minutes_id))
        except MinutesError:
            self.state.working = [each for each in self.state.working if each != minutes_id]
            return Response("cancelled", Card(title=self.say("dropped")), sensitive=True)

    def drop(self) -> Response:
        """Cancel the waiting file, or else the latest job."""
        state = self.state
        minutes_id = state.held.id if state.held else state.working.pop()
        if not state.held and not self.service.entry(self.turn.person, minutes_id).is_under_way:
            return self.collect(minutes_id)
        state.held = None
        self._cancel(minutes_id)
        return Response(
            "cancelled", Card(title=self.say("dropped")), sensitive=True, work=Work(id=minutes_id, is_over=True)
        )

    def _cancel(self, minutes_id: str) -> None:
        with suppress(MinutesError):
            self.service.cancel(self.turn.person, minutes_id)

    def _scope_by_model(self, held: Held) -> Scope | None:
        if (model := self.service.runner.model) is None or held.has_failed:
            return None
        tasks: dict[str, str] = {scope: WORDS["en"](f"choice-{scope}") for scope in SCOPES}
        try:
            task = task_asked_for(model, held.brief.instruction, tasks)
        except ModelError:
            return None
        return next((scope for scope in SCOPES if scope == task), None)
