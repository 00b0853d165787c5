"""The Slack adapter."""

import logging
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, nullcontext
from html import escape
from itertools import islice
from pathlib import Path
from time import monotonic
from urllib.parse import urlsplit

from pydantic import ValidationError

from mishu.assistant import Assistant
from mishu.channels.messaging.commands import chat_commands
from mishu.channels.messaging.events import Attachment, Incoming, OutgoingMessage, Place, Post
from mishu.channels.messaging.files import download
from mishu.channels.messaging.platform import (
    Accept,
    Payload,
    PermanentPlatformError,
    Platform,
    PlatformError,
    RateLimitedError,
    Webhook,
)
from mishu.channels.slack import FEATURE
from mishu.channels.slack.api import Member, WebApi, calling
from mishu.channels.slack.blocks import render
from mishu.channels.slack.deliveries import KINDS, Command, SlackButtonPress
from mishu.channels.slack.listening import http_webhook, socket_mode
from mishu.channels.slack.messages import SlackFile, SlackPost, before
from mishu.channels.slack.settings import SlackSettings

logger = logging.getLogger(__name__)

_PAGE, _MOST_PAGES = 200, 25
_FILE_HOST = "https://files.slack.com"


class Slack(Platform):
    spec = FEATURE
    longest_message = 2900
    command_prefix = "/mishu "
    keeps_threads = True

    def __init__(self, settings: SlackSettings, added_commands: Collection[str]) -> None:
        self._added_commands = added_commands
        self._settings = settings
        self._api = WebApi(settings)
        self._client = self._api.client
        self._threads_retry_at = self._names_retry_at = 0.0

    def webhook(self, accept: Accept) -> Webhook | None:
        return http_webhook(self._settings, accept)

    def listening(self, accept: Accept) -> AbstractContextManager[None]:
        return socket_mode(self._settings, accept)

    def read(self, payload: Payload) -> Incoming | None:
        delivery = KINDS[payload["kind"]].model_validate(payload["body"])
        if isinstance(delivery, Command):
            return delivery.read(self._added_commands, self._name_of)
        if isinstance(delivery, SlackButtonPress):
            return delivery.read(self._name_of)
        return delivery.read(self._api.me, self._name_of, self._in_full)

    def _in_full(self, file: SlackFile) -> SlackFile:
        if not file.is_stub:
            return file
        try:
            with calling("files.info"):
                return SlackFile.model_validate(self._client.files_info(file=file.id)["file"])
        except PermanentPlatformError as error:
            logger.warning("%s", error)
            return file

    def thread(self, incoming: Incoming, stored: list[Post]) -> list[Post]:
        """Fetch the thread. If Slack refuses or limits the call, use the stored messages and do not wait."""
        place, mention = incoming.place, incoming.post.id
        posts = {post.id: post for post in stored}
        if place.chat and place.thread and place.thread != mention and monotonic() >= self._threads_retry_at:
            fetched: dict[str, Post] = {}
            try:
                for post in self._replies(place.chat, place.thread, mention):
                    fetched[post.id] = post
                # If the whole thread was fetched, a stored message that it lacks has been deleted.
                posts = {} if mention in fetched else posts
            except (PlatformError, ValidationError) as error:
                logger.warning("A thread is read from what is stored: %s", error)
                self._threads_retry_at = monotonic() + (error.seconds if isinstance(error, RateLimitedError) else 0)
            posts |= fetched
        return before(mention, posts.values())

    def _replies(self, channel: str, thread: str, latest: str) -> Iterator[Post]:
        me = self._api.me
        with calling("conversations.replies"):
            pages = self._client.conversations_replies(
                channel=channel, ts=thread, latest=latest, inclusive=True, limit=_PAGE
            )
            for page in islice(pages, _MOST_PAGES):
                for said in map(SlackPost.model_validate, page["messages"]):
                    if said.is_spoken and not said.is_from(me.user_id, me.bot_id):
                        yield said.as_post(channel, me.user_id, self._name_of)

    def _name_of(self, account: str) -> str:
        if monotonic() >= self._names_retry_at:
            try:
                return self._api.member(account).name
            except PlatformError as error:
                self._names_retry_at = monotonic() + (error.seconds if isinstance(error, RateLimitedError) else 1)
        return account

    def email_of(self, account: str) -> str | None:
        member = self._api.member(account)
        return member.profile.email if self._is_verified_colleague(member) else None

    def account_with(self, email: str) -> str | None:
        try:
            with calling("users.lookupByEmail"):
                member = Member.model_validate(self._client.users_lookupByEmail(email=email)["user"])
        except PermanentPlatformError:
            return None
        return member.id if self._is_verified_colleague(member) else None

    def _is_verified_colleague(self, member: Member) -> bool:
        """Whether the member is a person of this workspace with a confirmed address.

        In a shared channel, another company's administrator decides what its members' addresses are.
        """
        is_person = not (member.is_bot or member.deleted)
        return is_person and member.is_email_confirmed and member.team_id == self._api.me.team_id

    def fetch(self, file: Attachment, target: Path, most_bytes: int) -> None:
        # The request carries the token, and a file may link to anywhere, so only Slack's own hosts are allowed.
        if urlsplit(file.reference)[:2] not in (urlsplit(_FILE_HOST)[:2], urlsplit(self._client.base_url)[:2]):
            raise PermanentPlatformError("The file is not kept by Slack")
        response = download(file.reference, target, most_bytes, {"Authorization": f"Bearer {self._api.token}"})
        media_type = response.headers.get("content-type", "")
        if media_type.startswith("text/html") and target.suffix.lower() not in (".html", ".htm"):
            raise PermanentPlatformError("Slack gave its sign-in page: the app needs the scope files:read")

    def send(self, part: OutgoingMessage) -> str | None:
        channel, thread = self._channel(part.place), part.place.thread
        if file := part.download:
            with calling("files.upload"):
                self._client.files_upload_v2(channel=channel, thread_ts=thread, file=file.content, filename=file.name)
            return None
        with calling("chat.postMessage"):
            sent = self._client.chat_postMessage(
                channel=channel, thread_ts=thread, unfurl_links=False, unfurl_media=False, **render(part)
            )
        return str(sent["ts"])

    def edit(self, place: Place, message_id: str, text: str) -> None:
        with calling("chat.update"):
            self._client.chat_update(
                channel=self._channel(place), ts=message_id, **render(OutgoingMessage(place=place, text=text))
            )

    def answer_press(self, press: Incoming, refusal: str = "") -> None:
        if refusal:
            place, text = press.place, escape(refusal, quote=False)
            with calling("chat.postEphemeral"):
                self._client.chat_postEphemeral(
                    channel=self._channel(place), thread_ts=place.thread, user=place.account, text=text
                )

    def _channel(self, place: Place) -> str:
        return place.chat or self._api.direct_chat(place.account)


def open_slack(assistant: Assistant) -> AbstractContextManager[Slack]:
    return nullcontext(Slack(assistant.settings.of(SlackSettings), chat_commands(assistant)))
