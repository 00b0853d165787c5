"""Carries out what is asked of minutes that have been made."""

from dataclasses import replace
from datetime import date

from mishu.dialogue.cards import Card, Item
from mishu.dialogue.listed import ListedItem
from mishu.dialogue.skill import Response
from mishu.features.minutes.chat import cards
from mishu.features.minutes.chat.confirming import confirm_numbers
from mishu.features.minutes.chat.making import MinutesIntake
from mishu.features.minutes.chat.state import NAME, Browse, Correct, LinkMeeting, Open, Settle, Share, Tick
from mishu.features.minutes.chat.todos import task_key, todo_key
from mishu.features.minutes.edits import AcceptItem, AddItem, ChangeItem, RemoveItem, at
from mishu.features.minutes.questions import Focus
from mishu.features.minutes.records import Action
from mishu.features.minutes.revisions import current_index
from mishu.features.minutes.stored import MinutesError
from mishu.immutable import immutable
from mishu.language.folding import search_key
from mishu.search.key_words import key_words

_LISTED = 20
_UNDOABLE = 20


@immutable
class MinutesHandler(MinutesIntake):
    @property
    def open_id(self) -> str:
        return self.state.open or ""

    def open(self, command: Open) -> Response:
        if command.minutes_id is None:
            key, meeting = "no-minutes-of" if command.meeting else "not-listed", command.meeting
            return Response(
                "unknown", Card(title=self.say(key, title=meeting.title if meeting else "")), sensitive=True
            )
        if command.question is None:
            return self.show(command.minutes_id)
        self.state.open, self.state.focus = command.minutes_id, Focus()
        return self.ask(command.question)

    def ask(self, question: str) -> Response:
        turn = self.turn
        answer = self.service.ask(turn.person, self.open_id, question, turn.now, turn.locale, self.state.focus)
        self.state.focus = answer.focus
        response = cards.answer(self.say, self.service.entry(turn.person, self.open_id), answer)
        response.card.key_words = key_words(question, response.card.body)
        return response

    def close(self) -> Response:
        self.state.open, self.state.focus = None, Focus()
        return cards.info(self.say, "closed")

    def browse(self, command: Browse) -> Response:
        found = self.service.listed(self.turn.person, command.words, days=command.days, limit=_LISTED + 1)
        words = command.words.split()
        titled = [entry for entry in found if words and all(word in search_key(entry.title) for word in words)]
        if command.opens and len(titled or found) == 1:
            return self.show((titled or found)[0].id)
        self.state.open = None if found else self.state.open
        listed = tuple(
            ListedItem(skill=NAME, id=entry.id, title=entry.title, day=entry.day) for entry in found[:_LISTED]
        )
        return replace(cards.listing(self.say, found[:_LISTED], len(found) > _LISTED), listed=listed or None)

    def todos(self, days: tuple[date, date] | None) -> Response:
        own = self.service.todos(self.turn.person)
        shown = [todo for todo in own if not days or (todo.action.due and days[0] <= todo.action.due <= days[1])]
        self.state.todos = list(map(todo_key, shown))
        return cards.todos(self.say, shown, [todo for todo in own if todo not in shown], days, self.turn.now.date())

    def settle(self, command: Settle) -> Response:
        say, person, index = self.say, self.turn.person, command.index
        number, item = at(confirm_numbers(self.service.get(person, self.open_id)), index)
        edit = AcceptItem(index) if command.accepts else RemoveItem("to_confirm", index)
        minutes = self.service.edit(person, self.open_id, edit, version=command.version)
        self._note_change(self.open_id, command.version)
        self.state.focus = Focus()
        findings = minutes.findings
        if not command.accepts:
            shown = replace(cards.unsure_item(say, number, item), struck=True)
        elif isinstance(item, Action):
            shown = cards.action_item(say, len(findings.actions) - 1, item)
        else:
            shown = cards.decision_item(say, len(findings.decisions) - 1, item)
        waiting = [cards.unsure_item(say, *each) for each in confirm_numbers(minutes)]
        card = Card(title=say("accepted" if command.accepts else "removed"), items=[shown, *waiting])
        return Response("info", card, minutes.as_data(), cards.confirm_choices(say, minutes), sensitive=True)

    def tick(self, command: Tick) -> Response:
        self.service.mark_done(self.turn.person, command.minutes_id, command.index, command.done, command.version)
        self._note_change(command.minutes_id, command.version)
        self.state.ticked = task_key(command.minutes_id, command.task) if command.done else None
        if command.minutes_id == self.state.open:
            self.state.focus = Focus(kind="actions", indexes=[command.index])
        card = Card(title=self.say("ticked" if command.done else "unticked", task=command.task))
        return Response("info", card, {"minutes_id": command.minutes_id, "done": command.done}, sensitive=True)

    def redo(self, day: date | None) -> Response:
        version = self.service.entry(self.turn.person, self.open_id).version
        entry = self.service.regenerate(self.turn.person, self.open_id, day)
        self._note_change(entry.id, version)
        return self.outcome(entry)

    def undo(self) -> Response:
        if not self.state.undoable:
            return cards.info(self.say, "nothing-to-undo")
        minutes = self.service.undo(self.turn.person, *self.state.undoable[-1])
        self.state.undoable.pop()
        self.state.focus = Focus()
        return Response("info", Card(title=self.say("undone")), minutes.as_data(), sensitive=True)

    def _note_change(self, minutes_id: str, version: int) -> None:
        self.state.undoable = [*self.state.undoable, (minutes_id, version)][-_UNDOABLE:]

    def correct(self, command: Correct) -> Response:
        say, edit, earlier = self.say, command.edit, self.service.get(self.turn.person, self.open_id)
        before, version = earlier.findings, command.version or earlier.entry.version
        if isinstance(edit, ChangeItem | RemoveItem):
            edit = replace(edit, index=current_index(earlier, edit.kind, edit.index, version))
        minutes = self.service.edit(self.turn.person, self.open_id, command.edit, version=version)
        self._note_change(self.open_id, version)
        card = Card(title=say("corrected"))
        if isinstance(edit, AddItem | ChangeItem | RemoveItem) and edit.kind != "to_confirm":
            is_gone = isinstance(edit, RemoveItem)
            findings = before if is_gone else minutes.findings
            index = len(getattr(findings, edit.kind)) - 1 if isinstance(edit, AddItem) else edit.index
            if edit.kind == "actions":
                item = cards.action_item(say, index, findings.actions[index])
            else:
                item = cards.decision_item(say, index, findings.decisions[index])
            item.details.pop()
            card = Card(title=say("removed" if is_gone else "corrected"), items=[replace(item, struck=is_gone)])
            self.state.focus = Focus() if is_gone else Focus(kind=edit.kind, indexes=[index])
        return Response("info", card, minutes.as_data(), sensitive=True)

    def share(self, command: Share) -> Response:
        say, person = self.say, self.turn.person
        if unclear := next((fitting for fitting in command.given + command.withdrawn if len(fitting) > 1), None):
            return cards.info(say, "share-which", names=say.listed([f"{each.name} ({each.id})" for each in unclear]))
        given, withdrawn = ([fitting[0] for fitting in names] for names in (command.given, command.withdrawn))
        if command.ends_all:
            withdrawn = list(self.service.shared_with(person, self.open_id))
        told = []
        for people, is_shared in ((withdrawn, False), (given, True)):
            if people:
                self.service.share(person, self.open_id, [each.id for each in people], is_shared)
                names = say.listed([each.name for each in people])
                told.append(say("shared" if is_shared else "unshared", names=names))
        return Response("info", Card(title=" ".join(told)), sensitive=True) if told else self.readers()

    def readers(self) -> Response:
        say, entry = self.say, self.service.entry(self.turn.person, self.open_id)
        readers = [say("uploader"), *(each.name for each in self.service.shared_with(self.turn.person, entry.id))]
        return cards.info(say, "readers", names=say.listed(readers + [say("attendees")] * bool(entry.meeting_id)))

    def link(self, command: LinkMeeting) -> Response:
        say, person, zone = self.say, self.turn.person, self.turn.office.zone
        meeting_id = command.meeting_id
        if meeting_id is None:
            day, that_day = self.service.entry(person, self.open_id).day, self.service.bookings(person, self.open_id)
            words = command.words.split()
            named = [each for each in that_day if words and all(word in search_key(each.title) for word in words)]
            if len(named) != 1:
                items = [Item(title=each.title, details=[say.moment(each.start.astimezone(zone))]) for each in that_day]
                listed = tuple(ListedItem(skill="calendar", id=each.id, title=each.title, day=day) for each in that_day)
                card = Card(title=say("link-which" if that_day else "link-none"), items=items)
                return Response("info", card, sensitive=True, listed=listed or None)
            meeting_id = named[0].id
        booking = self.service.link(person, self.open_id, meeting_id, command.day)
        return cards.info(say, "linked", title=booking.title if booking else "")

    def unlink(self) -> Response:
        self.service.link(self.turn.person, self.open_id, None)
        return cards.info(self.say, "unlinked")

    def preview_deletion(self, minutes_id: str) -> Response:
        say, entry = self.say, self.service.entry(self.turn.person, minutes_id)
        if entry.owner != self.turn.person.id:
            raise MinutesError("not-yours", "Only the uploader may delete minutes")
        self.state.deleting = minutes_id
        item = Item(title=entry.title, details=[say.day(entry.day), entry.source.name])
        card = Card(title=say("delete"), items=[item], warnings=[say("delete-warning")])
        choices = [say("choice-delete"), say("choice-keep")]
        data = {"action": "delete", "id": minutes_id}
        return Response("preview", card, data, choices, sensitive=True, verbs=("删除", "删掉", "删", "delete"))
