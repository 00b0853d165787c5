"""Plays the labelled sets. Each must score at least its floor in `floors.toml`."""

import json
import tomllib
from datetime import datetime
from pathlib import Path

import pytest
from typer.testing import CliRunner

from mishu import when
from mishu.cli.commands import app
from mishu.cli.evaluation.company import EvaluationCompany
from mishu.cli.evaluation.dialogues import read_dialogues
from mishu.cli.evaluation.runner import play
from mishu.settings import Settings

HERE = Path(__file__).parent
FLOORS = tomllib.loads((HERE / "floors.toml").read_text("utf-8"))
SKILLS = ("leave", "search", "context", "knowledge", "minutes")

pytestmark = pytest.mark.parametrize("folder", sorted((HERE / "sets").iterdir()), ids=lambda folder: folder.name)


def assert_reaches_floor(cases, folder, part):
    """`cases` pairs each case's name with what went wrong in it, if anything."""
    misses = [f"{name}: {fault}" for name, fault in cases if fault]
    score = (len(cases) - len(misses)) / len(cases)
    assert score >= FLOORS[folder.name][part], "\n".join(misses)


def test_dialogues(folder, tmp_path):
    files = [read_dialogues(folder / f"{skill}.jsonl") for skill in SKILLS]
    with EvaluationCompany(tmp_path, files, HERE / "company", like="E003").open(Settings()) as assistant:
        outcomes = list(play(assistant.engine, files))
    assert {outcome.id: outcome.unwanted for outcome in outcomes if outcome.unwanted} == {}
    cases = [(outcome.id, outcome.mistakes) for outcome in outcomes]
    questions = [case for case in cases if case[0].startswith(("knowledge", "minutes"))]
    assert_reaches_floor([case for case in cases if case not in questions], folder, "dialogues")
    assert_reaches_floor(questions, folder, "questions")


def test_time_sentences(folder):
    cases = []
    for case in map(json.loads, (folder / "when.jsonl").read_text("utf-8").splitlines()):
        spans = when.parse(case["text"], datetime.fromisoformat(case["now"]), case.get("prefer", "nearest"))
        found = [spans[0].start.isoformat(), spans[0].end.isoformat()] if spans else None
        cases.append((case["text"], None if found in (case["accept"] or [None]) else f"read as {found}"))
    assert_reaches_floor(cases, folder, "times")


def test_transcripts(folder):
    assert_reaches_floor(items_in_transcripts(folder), folder, "transcripts")


@pytest.mark.encoder
@pytest.mark.usefixtures("with_encoders")
def test_transcripts_with_the_encoder(folder):
    assert_reaches_floor(items_in_transcripts(folder), folder, "with_encoder")


def items_in_transcripts(folder):
    run("import", "people", HERE / "company" / "people.csv")
    cases = []
    for path in sorted((folder / "transcripts").glob("*.txt")):
        gold = json.loads(path.with_suffix(".gold.json").read_text("utf-8"))
        found = json.loads(run("minutes", path, "--json", "--date", gold["date"]))
        for part, field in (("actions", "task"), ("decisions", "text")):
            cases += [(path.stem, fault) for fault in faults(found[part], gold[part], field)]
    return cases


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def faults(items, labels, field):
    """One for each label, empty if it is met, and for each extra item.

    A label takes the first free item that holds one of its keywords.
    """
    free = list(items)
    for label in labels:
        name = label["keywords"][0]
        item = next((item for item in free if any(k.lower() in item[field].lower() for k in label["keywords"])), None)
        if item is None:
            yield f"no {name}"
            continue
        free.remove(item)
        yield ", ".join(f"{key} of {name}" for key in ("owner", "due") if key in label and item[key] != label[key])
    yield from (f"extra {item[field]}" for item in free)
