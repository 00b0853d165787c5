"""The engine's stores, with the settings that govern them."""

from datetime import timedelta

from mishu.dialogue.quota import Quota
from mishu.dialogue.recall import ContextBuilder
from mishu.dialogue.reports import Reports
from mishu.dialogue.retention import Retention
from mishu.dialogue.state import ConversationStore
from mishu.immutable import immutable


@immutable
class Memory:
    store: ConversationStore
    recall: ContextBuilder
    retention: Retention
    quota: Quota
    reports: Reports
    time_out: timedelta
    most_threads: int
