"""The settings and words that a page with a chat passes to its script."""

from typing import Any

from mishu.company.roles import Actor
from mishu.dialogue.limits import MEGABYTE
from mishu.language.locale import Locale
from mishu.speech.interface import RECORDING_SUFFIXES
from mishu.web.backend import Backend
from mishu.web.language import page_wording

_SCRIPT_WORDS = (
    "you", "remove", "send-failed", "load-failed", "reload-needed", "too-large", "too-many", "too-long",
    "recording-too-large", "cancel", "uploading", "edit", "preview-again", "remove-filter", "open-link",
    "open-original", "name-or-id", "new-conversation", "rename", "delete", "delete-conversation",
    "conversation-numbered",
)  # fmt: skip


def chat_setup(backend: Backend, actor: Actor, locale: Locale, conversation: str) -> dict[str, Any]:
    words, limits = page_wording("chat", locale), backend.assistant.settings.limits
    figures = {
        "mb": limits.attachment_mb,
        "files": limits.attachments,
        "characters": limits.message_characters,
        "recording": limits.most_mb("a.wav"),
    }
    return {
        "assistant": backend.assistant.engine.name(locale),
        "person": actor.id,
        "conversation": conversation,
        "limits": {
            "fileBytes": limits.attachment_mb * MEGABYTE,
            "files": limits.attachments,
            "recordingBytes": limits.most_bytes("a.wav"),
            "recordingEndings": sorted(RECORDING_SUFFIXES),
        },
        "words": {key: words(key, **figures) for key in _SCRIPT_WORDS},
    }
