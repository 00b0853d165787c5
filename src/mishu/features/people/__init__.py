"""The staff directory: importing it, asking it by chat, and HR's pages for people and their roles."""

from datetime import timedelta

from mishu.feature import Feature

FEATURE = Feature(
    __name__,
    skills=["chat.skill:directory_skill"],
    pages=["routes:section"],
    importers={"people": "importer:IMPORTER"},
    jobs={"jobs:deactivate_leavers": timedelta(minutes=1)},
    hooks={
        "go_live": "checklist:go_live",
        "status_counts": "status:status_counts",
    },
)
