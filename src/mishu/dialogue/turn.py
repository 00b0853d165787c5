"""One turn of one conversation: run a command or choose the skill, and guard confirmation."""

from collections.abc import Mapping
from dataclasses import field
from datetime import timedelta
from typing import Any

from mishu.db.write_guard import read_only, repeatable
from mishu.dialogue.acts import Act, opens_with_yes
from mishu.dialogue.cards import Card
from mishu.dialogue.clarifying import as_response
from mishu.dialogue.controls import Control
from mishu.dialogue.fallback_replies import WORDS, out_of_questions, unclaimed, unsupported
from mishu.dialogue.listed import Listing
from mishu.dialogue.memory import Memory
from mishu.dialogue.messages import Message, Reply
from mishu.dialogue.persona import Voice
from mishu.dialogue.quota import FREE_KINDS, QuestionCharge
from mishu.dialogue.router import Router, Routing
from mishu.dialogue.routes import SkillSet
from mishu.dialogue.sessions import OpenConversation
from mishu.dialogue.skill import Response, Turn, WritingSkill
from mishu.dialogue.slash import Call, Slash, read_slash, run_in_words, run_slash_command
from mishu.dialogue.slash.prepared import hold_for_person, not_confirmed, told_to_agent, waiting_requests
from mishu.dialogue.slash.reporting import offers_report, with_report_button
from mishu.dialogue.state import NO_THREAD, Clarification, Conversation, Erasure, Offer, Record, Shown
from mishu.dialogue.work import working_skill
from mishu.immutable import immutable, replace

_NO_ANSWER = ("unknown", "ask")


@immutable
class _Outcome:
    skill: str | None
    response: Response
    erasure: Erasure | None = None
    charge: QuestionCharge | None = None
    clarification: Clarification | None = None
    elsewhere: Mapping[str, Conversation] = field(default_factory=dict)
    has_prepared: bool = False


@immutable
class TurnRunner:
    router: Router
    memory: Memory
    voice: Voice
    conversation: OpenConversation
    message: Message
    turn: Turn

    def answer(self) -> Record:
        turn, message = self.turn, self.message
        slash = read_slash(message.words) or (Slash("help") if turn.act is Act.HELP and not turn.uploads else None)
        entered = self.conversation.session
        outcome = self._respond_to_agent(slash) if message.by_agent else self._respond(slash)
        if message.control or message.collects or (slash and slash.is_about_threads):
            # A switch counts in the session that it left, and in the one that it entered.
            for session in {each.id: each for each in (entered, self.conversation.session)}.values():
                session.clicks += 1
        if self.conversation.ended:
            fact = WORDS[turn.locale]("timed-out", minutes=self.memory.time_out // timedelta(minutes=1))
            space = " " if turn.locale == "en" else ""
            outcome.response.card.notices.insert(0, self.voice.new_session + space + fact)
        self._show_subjects(outcome.response)
        reply = self._reply(outcome)
        self._remember(outcome, reply)
        state = self.conversation.snapshot()
        thread = NO_THREAD if slash and slash.is_about_threads else state.current.number
        return Record(
            message, turn.now, reply, state, thread, outcome.erasure, outcome.charge,
            elsewhere=outcome.elsewhere, has_prepared=outcome.has_prepared,
        )  # fmt: skip

    def _respond_to_agent(self, slash: Slash | None) -> _Outcome:
        # The database refuses the turn's writes, so no skill has to remember that an agent may not make them.
        with read_only():
            outcome = self._obey(slash) if slash else self._route()
        if outcome.skill and hold_for_person(self.conversation, outcome.skill, outcome.response):
            outcome = replace(outcome, has_prepared=True)
        if outcome.response.kind == "preview":
            return replace(outcome, response=told_to_agent(self.turn, outcome.response))
        return outcome

    def _respond(self, slash: Slash | None) -> _Outcome:
        # A write that a crash cut off was confirmed, so it is finished before anything else.
        writing = self.conversation.state.writing
        interrupted = self._write(writing) if writing else None
        if interrupted and self.turn.act is Act.YES:
            return _Outcome(writing, interrupted)
        outcome = self._obey(slash) if slash else self._route()
        if interrupted:
            outcome.response.card.notices.insert(0, interrupted.card.as_text(WORDS[self.turn.locale].colon))
            return replace(outcome, response=replace(outcome.response, sensitive=True))
        return outcome

    def _obey(self, slash: Slash) -> _Outcome:
        done = run_slash_command(self._call(slash))
        return _Outcome(done.skill, done.response, done.erasure, elsewhere=done.elsewhere)

    def _call(self, slash: Slash) -> Call:
        return Call(slash, self.message, self.turn, self.conversation, self.memory, self.voice)

    def _route(self) -> _Outcome:
        turn, conversation = self.turn, self.conversation
        if self.message.collects and (worker := working_skill(conversation.skills)):
            return _Outcome(worker.name, worker.collect(turn, conversation.states[worker.name], self.message.collects))
        if self.message.control:
            return self._operate(self.message.control)
        if reported := run_in_words(self._call(Slash("report"))):
            return _Outcome(None, reported.response)
        shown = conversation.session.shown
        if turn.act is Act.YES and shown and self.message.seen in (None, shown.reply_id):
            return _Outcome(shown.skill, self._confirm(shown.skill))
        outcome = self._choose()
        if outcome.response.finds_no_draft and not (self.message.by_agent or turn.group):
            review = Slash("review")
            return self._obey(review) if waiting_requests(self._call(review)) else outcome
        if shown and outcome.skill not in (None, shown.skill) and not turn.group and opens_with_yes(turn.utterance):
            # The person may think that 好，查一下… confirmed the preview.
            outcome.response.card.notices[:0] = conversation.unfinished(turn.locale)
        return outcome

    def _choose(self) -> _Outcome:
        conversation = self.conversation
        routing = self.router.choose(SkillSet(conversation.skills, conversation.states), self.turn)
        if (other := routing.route.otherwise) and (skill := routing.route.skill):
            before = conversation.states[skill.name].model_copy(deep=True)
            outcome = self._follow(routing)
            if outcome.response.kind not in _NO_ANSWER:
                return outcome
            conversation.states[skill.name] = before
            routing = replace(routing, route=other)
        return self._follow(routing)

    def _follow(self, routing: Routing) -> _Outcome:
        route, conversation = routing.route, self.conversation
        turn, skill = route.turn, route.skill
        if route.clarification:
            asked = replace(route.clarification, message=self.turn.utterance.plain.source.text)
            response = self.router.finish(routing, as_response(asked))
            return _Outcome(skill.name if skill else None, response, clarification=asked)
        if not skill or not route.claim:
            unfinished = [] if turn.group else conversation.unfinished(turn.locale)
            if route.is_unsupported:
                response = unsupported(turn, conversation.skills, unfinished)
            else:
                response = unclaimed(turn, conversation.skills, unfinished, self.voice.name)
            return _Outcome(None, self.router.finish(routing, response))
        allowance = self.memory.quota.allowance(turn.person.id, turn.now) if skill.metered else None
        if allowance and allowance.left == 0:
            return _Outcome(None, out_of_questions(turn, allowance))
        with read_only(self.message.by_agent and not skill.writes_for_agents):
            response = skill.step(turn, conversation.states[skill.name], route.claim.commands)
        charge = allowance.charge if allowance and response.kind not in FREE_KINDS else None
        return _Outcome(skill.name, self.router.finish(routing, response), charge=charge)

    def _operate(self, control: Control) -> _Outcome:
        skill = next((skill for skill in self.conversation.skills if skill.name == control.skill), None)
        states = self.conversation.states
        if skill and (commands := skill.operate(self.turn, states[skill.name], control.values)):
            return _Outcome(skill.name, skill.step(self.turn, states[skill.name], commands))
        return _Outcome(None, Response("info", Card(title=WORDS[self.turn.locale]("control-gone"))))

    def _confirm(self, name: str) -> Response:
        if self.message.by_agent:
            return not_confirmed(self.turn)
        conversation = self.conversation
        if changed := self._writer(name).recheck(self.turn, conversation.states[name]):
            return changed
        # The intent is stored before it is sent, and no lock is held while it is.
        conversation.state.writing = name
        conversation.session.shown = None
        with repeatable():
            self.memory.store.save(self.message.user, self.message.conversation, conversation.snapshot())
        return self._write(name)

    def _write(self, name: str) -> Response:
        with repeatable():
            response = self._writer(name).write(self.turn, self.conversation.states[name])
        self.conversation.state.writing = None
        return response

    def _writer(self, name: str) -> WritingSkill[Any, Any]:
        for skill in self.conversation.skills:
            if skill.name == name and isinstance(skill, WritingSkill):
                return skill
        raise TypeError(f"{name} showed a preview but cannot write")

    def _show_subjects(self, response: Response) -> None:
        if not response.opens_subject and (response.sensitive or not self.turn.group):
            states, skills = self.conversation.states, self.conversation.skills
            subjects = [skill.subject(self.turn, states.to_read(skill.name)) for skill in skills if skill.has_subjects]
            response.card.notices[:0] = filter(None, subjects)

    def _remember(self, outcome: _Outcome, reply: Reply) -> None:
        session, skill, response = self.conversation.session, outcome.skill, outcome.response
        session.shown, session.clarification = None, outcome.clarification
        session.offers_report = offers_report(response)
        if skill is None or outcome.clarification:
            return
        session.focus = skill
        session.that_day = response.day or session.that_day
        if response.listed is not None:
            session.listed = Listing.of(response.listed)
            # A number now picks from this list, and not from an earlier question's choices.
            session.offer = None if response.listed else session.offer
        if response.kind == "preview":
            session.shown = Shown(skill=skill, reply_id=reply.id, verbs=response.verbs, echoes=response.echoes)
        if response.kind == "ask":
            session.offer = Offer(skill=skill, choices=response.choices)
        elif session.offer and session.offer.skill == skill and (response.kind != "info" or response.closes_question):
            session.offer = None

    def _reply(self, outcome: _Outcome) -> Reply:
        response = with_report_button(WORDS[self.turn.locale], outcome.response)
        lines = [response.card.as_text(WORDS[self.turn.locale].colon)]
        if response.kind == "ask":
            lines += [f"{number}. {choice}" for number, choice in enumerate(response.choices, 1)]
        elif response.kind == "guide":
            lines += [f"• {choice}" for choice in response.choices]
        return Reply(
            to=self.message.user,
            skill=next((s.part_of or s.name for s in self.conversation.skills if s.name == outcome.skill), None),
            kind=response.kind,
            text="\n".join(lines),
            language=self.turn.locale,
            new_session=self.conversation.is_new_session,
            private=self.message.group and response.sensitive,
            choices=response.choices,
            data=response.data,
            card=response.card,
            work=response.work,
            opens_subject=response.opens_subject,
        )
