"""An open installation: the parts that all features share, and the means for features to add their own."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property, partial, wraps
from pathlib import Path
from typing import Any, Generic, ParamSpec, Self, TypeVar

from sqlalchemy import Connection

from mishu.checkpoints.cache import model_cache
from mishu.clock import Clock, real_time
from mishu.company.directory import StoredDirectory
from mishu.company.files import Storage
from mishu.company.office import Offices
from mishu.company.office_changes import StoredOffices
from mishu.company.people import Person
from mishu.db.database import Database
from mishu.db.schema import migrate
from mishu.dialogue.company_words import WORDS_FILE, load_company_words
from mishu.dialogue.engine import Engine
from mishu.dialogue.memory import Memory
from mishu.dialogue.persona import load_persona
from mishu.dialogue.quota import Quota
from mishu.dialogue.recall import ContextBuilder
from mishu.dialogue.retention import Retention
from mishu.dialogue.roles.encoder import ROLE_ENCODER, EncoderRoleReader
from mishu.dialogue.router import Router
from mishu.dialogue.skill import AnySkill
from mishu.dialogue.storage.conversations import ErasedHistory, StoredConversations
from mishu.dialogue.storage.expiry import StoredExpiry
from mishu.dialogue.storage.question_counts import StoredQuestionCounts
from mishu.dialogue.storage.recent_messages import StoredMessageHistory
from mishu.dialogue.storage.reports import StoredReports
from mishu.encoders.loader import EncoderLoader
from mishu.encoders.models import EncoderSpec
from mishu.feature import features
from mishu.files.attachments import StoredFiles
from mishu.grounding.writer import Writer
from mishu.home import INDEX_FOLDER, make_home, open_database, open_storage
from mishu.immutable import immutable
from mishu.language.locale import Locale
from mishu.llm.connect import open_model
from mishu.llm.interface import LanguageModel
from mishu.notices.queue import NoticeQueue, last_language
from mishu.search.library import StoredLibrary
from mishu.settings import Settings, load_settings
from mishu.speech.connect import open_transcriber, speech_cache
from mishu.speech.interface import Transcriber

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Assistant:
    home: Path
    settings: Settings
    clock: Clock
    database: Database
    storage: Storage
    offices: StoredOffices
    directory: StoredDirectory
    files: StoredFiles
    encoders: EncoderLoader
    library: StoredLibrary
    model: LanguageModel | None
    writer: Writer | None
    closing: ExitStack
    _components: dict[object, Any] = field(default_factory=dict, repr=False)
    _building: threading.RLock = field(default_factory=threading.RLock, repr=False)

    @property
    def engine(self) -> Engine:
        return _engine(self)

    @cached_property
    def transcriber(self) -> Transcriber:
        return open_transcriber(self.settings, speech_cache())

    @cached_property
    def notices(self) -> NoticeQueue:
        platforms = [name for names in NOTICE_CHANNELS.call(self) for name in names]
        return NoticeQueue([*(["email"] if self.settings.smtp.host else []), *platforms])

    def language_of(self, person: Person | None) -> Locale:
        """The language in which to write to someone who has not just written."""
        with self.database.read() as connection:
            known = (person.language or last_language(connection, person.id)) if person else None
        return known or self.offices.get(person.office if person else None).locale

    def close(self) -> None:
        self.closing.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def component(build: Callable[[Assistant], T]) -> Callable[[Assistant], T]:
    """Decorate a function that builds a feature's part, so that each assistant builds it once, when first asked."""

    @wraps(build)
    def get(assistant: Assistant) -> T:
        if build not in assistant._components:
            with assistant._building:
                if build not in assistant._components:
                    assistant._components[build] = build(assistant)
        built: T = assistant._components[build]
        return built

    return get


@immutable
class Hook(Generic[P, T]):
    """An event or a question for whichever features name it in `Feature.hooks`. Each gets the assistant first."""

    name: str

    def call(self, assistant: Assistant, /, *arguments: P.args, **options: P.kwargs) -> list[T]:
        return [function(assistant, *arguments, **options) for function in self._functions]

    @cached_property
    def _functions(self) -> list[Callable[..., T]]:
        return [feature.load(feature.hooks[self.name]) for feature in features() if self.name in feature.hooks]


WORK_IS_WATCHED: Hook[[Connection, str], bool] = Hook("work_is_watched")
"""Whether a channel follows the work with this id and will show its result, so that no notice is needed."""
NOTICE_CHANNELS: Hook[[], tuple[str, ...]] = Hook("notice_channels")
"""The names of the transports, besides email, that get a copy of each notice."""
HISTORY_ERASED: Hook[[Connection, ErasedHistory], None] = Hook("history_erased")
"""A person is erasing history. A feature erases its own copies in the same transaction."""
REQUEST_PREPARED: Hook[[Connection, str], None] = Hook("request_prepared")
"""An agent has prepared a request for the person with this id. It is called in the turn's transaction."""


def open_assistant(
    home: Path, settings: Settings | None = None, clock: Callable[[], datetime] | None = None
) -> Assistant:
    """Open the data folder, creating it if need be, and bring its database up to date."""
    make_home(home)
    settings, clock = settings or load_settings(home), clock or real_time
    offices = Offices(settings.office, settings.offices)
    model, storage = open_model(settings.model), open_storage(home, settings.storage)
    encoders = open_encoders(settings)
    with ExitStack() as on_failure:
        database = open_database(home, settings)
        closing = on_failure.enter_context(ExitStack())
        closing.callback(database.close)
        migrate(database)
        assistant = Assistant(
            home=home,
            settings=settings,
            clock=clock,
            database=database,
            storage=storage,
            offices=StoredOffices(database, offices, clock),
            directory=StoredDirectory(database),
            files=StoredFiles(database, storage, clock),
            encoders=encoders,
            library=StoredLibrary(database, home / INDEX_FOLDER, encoders),
            model=model,
            writer=Writer(model, settings.model.general_knowledge) if model else None,
            closing=closing,
        )
        # A faulty persona, word list or rule file stops the start, and not somebody's first turn.
        _engine(assistant)
        on_failure.pop_all()
    return assistant


def open_encoders(settings: Settings) -> EncoderLoader:
    return EncoderLoader(settings.encoders, model_cache("encoders"))


def needed_encoders() -> list[EncoderSpec]:
    """The encoders of the engine and of the features, each once."""
    declared = [feature.load(part) for feature in features() for part in feature.encoders]
    return list(dict.fromkeys([ROLE_ENCODER, *declared]))


@component
def _engine(assistant: Assistant) -> Engine:
    settings = assistant.settings
    skills: list[AnySkill] = [feature.load(part)(assistant) for feature in features() for part in feature.skills]
    # A skill that is part of another loses every tie.
    skills.sort(key=lambda skill: skill.part_of is not None)
    return Engine(
        skills,
        Router(assistant.model, EncoderRoleReader(assistant.encoders)),
        _memory(assistant, skills),
        load_persona(settings.persona),
        load_company_words(assistant.home / WORDS_FILE),
        assistant.directory,
        assistant.offices,
        settings.limits,
        assistant.clock,
    )


def _memory(assistant: Assistant, skills: list[AnySkill]) -> Memory:
    settings, database, directory = assistant.settings, assistant.database, assistant.directory
    store = StoredConversations(
        database, partial(HISTORY_ERASED.call, assistant), partial(REQUEST_PREPARED.call, assistant)
    )
    time_out = timedelta(minutes=settings.session_minutes)
    return Memory(
        store,
        ContextBuilder(
            StoredMessageHistory(database),
            directory,
            time_out,
            settings.context_messages,
            settings.condensed_characters,
        ),
        Retention(StoredExpiry(database), assistant.files, store, skills, timedelta(days=settings.history_days)),
        Quota(StoredQuestionCounts(database), settings.quota, settings.office.zone),
        StoredReports(database),
        time_out,
        settings.max_conversations,
    )
