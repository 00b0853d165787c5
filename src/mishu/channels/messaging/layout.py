"""Lays replies out as messages, and chooses where each goes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from uuid import uuid4

from mishu.channels.messaging.accounts import LastSent
from mishu.channels.messaging.buttons import ButtonSet, ButtonStore
from mishu.channels.messaging.command_prefix import apply_command_prefix
from mishu.channels.messaging.commands import WORDS
from mishu.channels.messaging.events import OutgoingMessage, Place, PlatformButton
from mishu.channels.messaging.hooks import ChatCommand
from mishu.channels.messaging.payloads import DirectNotice, PendingReply, Watch
from mishu.channels.messaging.platform import Platform
from mishu.channels.messaging.splitting import split
from mishu.company.people import Person
from mishu.dialogue.conversation_names import owned_by
from mishu.dialogue.messages import Message, Reply
from mishu.language.lengths import clipped
from mishu.language.locale import Locale

_MOST_BUTTONS = 10
# When a reply of these kinds answers a group message privately, the direct chat continues the group's conversation.
_AWAITING_KINDS = ("ask", "preview", "rejected", "progress")
_FINAL_KINDS = ("submitted", "cancelled")


def conversation_at(platform: Platform, place: Place) -> str:
    where = [place.chat, place.thread] if place.is_group else [place.account]
    return owned_by(platform.name, *where)


@dataclass(frozen=True)
class ReplyLayout:
    platform: Platform
    buttons: ButtonStore
    commands: Mapping[str, ChatCommand]
    public_url: str | None

    def for_reply(self, person: Person, place: Place, message: Message, reply: Reply, heard: str = "") -> PendingReply:
        card, text = reply.card, self._with_prefix(reply.text, reply.language)
        heading = card.title if card and (card.rows or card.items or card.sources) else ""
        rows = [item.choice for item in card.items if item.choice] if card else []
        choices = [*rows[: max(_MOST_BUTTONS - len(reply.choices), 0)], *reply.choices]
        button_set = ButtonSet(reply.id, person.id, message.conversation, choices)
        target = Place(account=place.account) if reply.private else place
        parts = self._parts(target, person.name, f"{heard}\n{text}".strip(), heading, self._buttons(button_set))
        for part in parts:
            part.key_words = card.key_words if card else []
        announcement = next((part.text for part in reversed(parts) if not part.only_buttons), "")
        if card and card.download:
            instead = WORDS[reply.language]("file-not-sent", platform=self.platform.spec.title)
            link = f"\n{self.public_url}{card.link or '/'}" if self.public_url else ""
            parts.append(OutgoingMessage(place=target, text=instead + link, download=card.download))
        answer = self._answer(place, person.name, reply.language, parts)
        if not target.is_group:
            awaits = reply.opens_subject or reply.kind in _AWAITING_KINDS
            carries_on = awaits if place.is_group else reply.kind not in _FINAL_KINDS
            conversation = message.conversation if carries_on else None
            answer.shown = LastSent(reply_id=reply.id, conversation=conversation, shown_at=message.at)
        if reply.work and not reply.work.is_over:
            answer.watch = Watch(
                work=reply.work.id,
                reply_id=reply.id,
                person=person.id,
                conversation=message.conversation,
                place=target.model_copy(update={"reply_token": None}),
                language=reply.language,
                text=announcement,
            )
        return answer

    def for_text(self, place: Place, name: str, locale: Locale, text: str, is_private: bool = False) -> PendingReply:
        """Lay out text that does not come from the engine. A yes that follows it confirms nothing."""
        target = Place(account=place.account) if is_private and place.is_group else place
        answer = self._answer(place, name, locale, self._parts(target, name, self._with_prefix(text, locale)))
        answer.shown = None if target.is_group else LastSent()
        return answer

    def for_notice(self, account: str, notice: DirectNotice) -> PendingReply:
        place = Place(account=account)
        button_set = ButtonSet(uuid4().hex, notice.person, conversation_at(self.platform, place), notice.choices)
        text = "\n".join([notice.title, *notice.lines])
        parts = self._parts(place, "", text, notice.title, self._buttons(button_set))
        return PendingReply(parts=parts, account=account, is_notice=True)

    def _with_prefix(self, text: str, locale: Locale) -> str:
        catalogues = [WORDS, *(command.catalogue for command in self.commands.values())]
        return apply_command_prefix(text, locale, self.platform.command_prefix, catalogues)

    def _answer(self, asked_at: Place, name: str, locale: Locale, parts: list[OutgoingMessage]) -> PendingReply:
        answer = PendingReply(parts=parts, account=asked_at.account)
        if asked_at.is_group and not any(part.place.is_group for part in parts):
            title = self.platform.spec.title
            answer.afterwards, answer.otherwise, answer.over_quota = (
                OutgoingMessage(place=asked_at, tagged=name, text=WORDS[locale](key, platform=title))
                for key in ("sent-privately", "cannot-write", "quota-spent")
            )
        return answer

    def _parts(
        self, place: Place, name: str, text: str, heading: str = "", buttons: Sequence[PlatformButton] = ()
    ) -> list[OutgoingMessage]:
        parts = [
            OutgoingMessage(place=place, text=piece, heading=heading)
            for piece in split(text, self.platform.longest_message)
        ]
        if not parts:
            return []
        parts[0].tagged = name if place.is_group else ""
        if not (size := self.platform.buttons_per_card):
            parts[-1].buttons = list(buttons)
            return parts
        caption = clipped(heading or text.partition("\n")[0])
        for start in range(0, len(buttons), size):
            shown = list(buttons[start : start + size])
            listed = "\n".join(f"• {button.label}" for button in shown)
            parts.append(OutgoingMessage(place=place, text=listed, heading=caption, buttons=shown, only_buttons=True))
        return parts

    def _buttons(self, button_set: ButtonSet) -> list[PlatformButton]:
        if button_set.choices:
            self.buttons.save(button_set)
        choices = enumerate(button_set.choices[:_MOST_BUTTONS])
        return [PlatformButton(label=choice, reference=f"{button_set.id}:{number}") for number, choice in choices]
