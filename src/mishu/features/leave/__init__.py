"""Leave: requests, balances, approvals and HR's records, by chat and on the web."""

from datetime import timedelta

from mishu.feature import Feature

FEATURE = Feature(
    __name__,
    settings="settings:LeaveSettings",
    skills=[
        "components:leave_skill",
        "components:approval_skill",
        "components:overtime_skill",
        "components:days_off_skill",
    ],
    pages=[
        "routes.own:section",
        "routes.approvals:section",
        "routes.records:section",
        "routes.reports:section",
        "routes.rules:section",
    ],
    tools={"balances": "tools:balances"},
    commands={"rules": "cli:rules"},
    importers={"leave": "importer:IMPORTER", "shifts": "rostering.importer:IMPORTER"},
    jobs={"jobs:renew_balances": timedelta(hours=6), "jobs:notify_stand_ins": timedelta(minutes=10)},
    checks={"HR portal": "doctor:hr_portal"},
    held_files=["tables:leave_files.c.file_id"],
    notices=["notices:LeaveNotice"],
    hooks={
        "agenda": "agenda:agenda_entries",
        "directory_changing": "builtin.personnel:plan_handover",
        "time_away": "components:time_away",
        "go_live": "checklist:go_live",
        "people_columns": "people_columns:read_balances",
        "status_parts": "components:status_parts",
        "known_names": "components:known_names",
        "seed_demo": "demo:seed",
    },
)
