"""Importing this loads the code, phrases and catalogues that a server needs for the work of workload.py.

crashes.py forks each server from a process that has done so, which spends a server's short life on work.
"""

import gc
from datetime import date, datetime
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from mishu.assistant import open_assistant
from mishu.company.directory import save_people
from mishu.company.people import Person
from mishu.dialogue.messages import Message
from mishu.feature import features
from mishu.settings import Settings

LATE_IMPORTS = """uvicorn mishu.cli.commands mishu.cli.web_app mishu.web.server
mishu.jobs.registered mishu.speech.server mishu.speech.voice_activity onnxruntime psycopg
sqlalchemy.dialects.postgresql mishu.encoders.encoder mishu.search.embedding"""
TRANSCRIPT = Path(__file__).parents[1] / "tests/features/minutes/meetings/office-move.txt"
REQUESTS = [
    "2027/1/4請特休",
    "2027/1/4的假改成下午",
    "昨天加班晚上六點到九點，換補休",
    "明天10:00訂會議室，跟員工1討論改版",
]

for name in LATE_IMPORTS.split():
    import_module(name)
for feature in features():
    for part in *feature.pages, *feature.jobs:
        feature.load(part)
# A loaded encoder has threads, which a fork would lose.
with (
    TemporaryDirectory() as folder,
    open_assistant(Path(folder), Settings.model_construct(encoders="off")) as assistant,
):
    with assistant.database.write() as connection:
        save_people(
            connection, [Person(f"E{n}", f"員工{n}", hired=date(2005, 3, 1), deputy=f"E{1 - n}") for n in (0, 1)]
        )
    for text in *(text for request in REQUESTS for text in (request, "確認")), "一分鐘後提醒我交報告", "摘要":
        files = [TRANSCRIPT] if text == "摘要" else []
        assistant.engine.handle(Message(user="E0", text=text, attachments=files, at=datetime(2026, 12, 21, 9, 30)))
gc.freeze()
