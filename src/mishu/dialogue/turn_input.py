"""Reads what every skill needs from a message: its words, its language and its act."""

import re

from mishu.company.files import Upload
from mishu.company.office import Office
from mishu.company.people import Directory, Person
from mishu.dialogue.acts import Act, pick_choice, plain_words, read_act
from mishu.dialogue.company_words import CompanyWords
from mishu.dialogue.normalize import as_typed
from mishu.dialogue.sessions import OpenConversation
from mishu.dialogue.skill import Turn
from mishu.dialogue.slash import read_slash
from mishu.dialogue.utterance import read_utterance
from mishu.language.locale import detect_locale

_LATIN_WORD = re.compile("[A-Za-z]{2}")


def read_turn(
    text: str,
    uploads: tuple[Upload, ...],
    person: Person,
    office: Office,
    conversation: OpenConversation,
    directory: Directory,
    company_words: CompanyWords,
) -> Turn:
    session, state = conversation.session, conversation.state
    meaning = None
    if asked := session.clarification:
        meaning = asked.answers.get(_chosen(text, list(asked.answers)) or "")
        text = asked.message if meaning else text
    chosen = _chosen(text, session.offer.choices) if session.offer and not meaning else None
    chosen = chosen or (text if session.listed.has_choice(text) else None)
    shown = session.shown
    utterance = read_utterance(as_typed(chosen) if chosen else plain_words(text, shown), directory)
    if not chosen and not read_slash(text):
        _follow_language(utterance.without_names(), conversation, office)
    act = read_act(utterance, shown)
    if act is Act.YES and (uploads or chosen or meaning):
        act = Act.STATEMENT
    if act in (Act.STATEMENT, Act.QUESTION) and not chosen:
        spelled_out = company_words.spelled_out(utterance)
        utterance = utterance if spelled_out is utterance.plain else read_utterance(spelled_out, directory)
    locale = state.locale or office.locale
    return Turn(
        person, office, conversation.now, locale, utterance, act, uploads, session.focus, session.that_day,
        is_choice=bool(chosen), meaning=meaning,
    )  # fmt: skip


def _chosen(text: str, choices: list[str]) -> str | None:
    """Return the choice that was pressed, or that a number picks."""
    if text in choices:
        return text
    index = pick_choice(text, choices) if choices else None
    return choices[index] if index is not None and 0 <= index < len(choices) else None


def _follow_language(text: str, conversation: OpenConversation, office: Office) -> None:
    state = conversation.state
    chinese = state.chinese or ("zh-Hant" if office.locale == "en" else office.locale)
    locale = detect_locale(text, state.locale, chinese)
    # Looking the names up costs a query, which is spent only if they could have changed the language.
    if locale != "en" and (locale != (state.locale or office.locale) or _LATIN_WORD.search(text)):
        names = [name for skill in conversation.skills for name in skill.proper_names()]
        for name in sorted(names, key=len, reverse=True):
            text = text.replace(name, " ")
        locale = detect_locale(text, state.locale, chinese)
    state.locale = locale
    state.chinese = state.chinese if locale == "en" else locale
