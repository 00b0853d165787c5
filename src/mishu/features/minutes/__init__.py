"""Minutes of recordings and transcripts: making, correcting, sharing and asking them."""

from datetime import timedelta

from mishu.feature import Feature

FEATURE = Feature(
    __name__,
    settings="settings:MinutesSettings",
    skills=["components:minutes_skill"],
    pages=["routes.actions:section", "routes.pages:section", "routes.changes:section", "routes.live:section"],
    tools={"actions": "tools:actions"},
    commands={"minutes": "cli.minutes:minutes", "worker": "cli.worker:worker"},
    jobs={
        "components:resume_minutes": timedelta(seconds=20),
        "components:tidy_minutes": timedelta(minutes=10),
        "components:remind_of_actions": timedelta(minutes=10),
    },
    notices=["notices:ActionsNotice"],
    encoders=["extraction.model:TALK_ENCODER"],
    hooks={
        "agenda": "agenda:agenda_entries",
        "deadlines": "api:actions_due",
        "meetings_changed": "components:meetings_changed",
        "minutes_pages": "components:minutes_pages",
        "serving": "components:sharing_speech",
        "seed_demo": "demo:seed",
    },
)
