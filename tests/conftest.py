"""What every test gets: a data folder of its own, and on request a database or a model."""

import gc
import json
import os
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa
from argon2 import PasswordHasher, profiles
from pydantic import BaseModel, ValidationError

from mishu.db import schema
from mishu.db.database import Database
from mishu.db.schema import migrate
from mishu.llm.connect import open_model
from mishu.llm.interface import ModelError
from mishu.llm.settings import ModelSettings
from mishu.llm.tokens import tokens_needed

pytest.register_assert_rewrite("support")
pytest_plugins = ["support.templates"]


def pytest_configure():
    # Settings read their variables in any case.
    for name in [name for name in os.environ if name.upper().startswith("MISHU_")]:
        del os.environ[name]
    # An import speaks the terminal's language.
    os.environ["LANGUAGE"] = "en"


def pytest_collection_finish():
    # The collector would otherwise walk every imported module and collected test, again and again.
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_itemcollected(item):
    if "databases" in item.fixturenames:
        item.add_marker("database")
    if "model_settings" in item.fixturenames:
        item.add_marker("model")


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("MISHU_HOME", str(tmp_path / "home"))


@pytest.fixture(autouse=True, scope="session")
def _no_encoders():
    """Only the tests marked `encoder` may download a model. This also covers fixtures that outlive a test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MISHU_ENCODERS", "off")
        patch.setenv("MISHU_SPEECH_SPEAKERS", "false")
        yield


@pytest.fixture(autouse=True)
def _cheap_password_hashes(monkeypatch):
    """Tests that start `mishu` as a process still use the real parameters."""
    monkeypatch.setattr("mishu.features.accounts.passwords._HASHER", PasswordHasher.from_parameters(profiles.CHEAPEST))


@pytest.fixture(scope="session")
def _sqlite_template(tmp_path_factory):
    """The statements that rebuild a freshly migrated SQLite database."""
    path = tmp_path_factory.mktemp("template") / "template.db"
    with closing(Database(f"sqlite:///{path}")) as database:
        migrate(database)
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())[1:-1]


@pytest.fixture(autouse=True)
def _copy_the_template(monkeypatch, _sqlite_template):
    """A new SQLite database is copied from the template, because migrating takes longer than most tests."""
    upgrade = schema.upgrade

    def copy_or_upgrade(connection, revision):
        if connection.dialect.name != "sqlite" or revision != "head" or sa.inspect(connection).get_table_names():
            return upgrade(connection, revision)
        for statement in _sqlite_template:
            connection.exec_driver_sql(statement)
        return None

    monkeypatch.setattr(schema, "upgrade", copy_or_upgrade)


@pytest.fixture
def database(migrated_url):
    with closing(Database(migrated_url)) as database:
        yield database


class ScriptedModel:
    """Gives its replies in turn, and the last from then on.

    A reply is text, a dict or pydantic model (as JSON), an exception to raise, or a function from the Prompt to one
    of those. For `stream` it may also be a list of pieces, which may end in an exception.
    """

    name = "scripted"

    def __init__(self, *replies, context_tokens=8192):
        self.replies = list(replies) or [ModelError("unreachable")]
        self.context_tokens = context_tokens
        self.prompts = []

    def fits(self, prompt):
        return tokens_needed(prompt) <= self.context_tokens

    def structured(self, prompt, shape):
        try:
            return shape.model_validate_json("".join(self.stream(prompt)))
        except ValidationError as error:
            raise ModelError("malformed", str(error)) from error

    def stream(self, prompt):
        if not self.fits(prompt):
            raise ModelError("too_long")
        self.prompts.append(prompt)
        reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        reply = reply(prompt) if callable(reply) else reply
        reply = reply.model_dump(mode="json") if isinstance(reply, BaseModel) else reply
        reply = json.dumps(reply, ensure_ascii=False) if isinstance(reply, dict) else reply
        for piece in [reply] if isinstance(reply, Exception) else reply:
            if isinstance(piece, Exception):
                raise piece
            yield piece


@pytest.fixture
def scripted_model(monkeypatch):
    """Makes a ScriptedModel, which an assistant opened after that uses too.

    It is asked for a message's roles only with `reads_roles`, so that other scripts need no reply for that.
    """

    def make(*replies, reads_roles=False, **options):
        if not reads_roles:
            monkeypatch.setattr("mishu.dialogue.roles.model.ModelRoleReader.read", lambda *_: None)
        model = ScriptedModel(*replies, **options)
        monkeypatch.setattr("mishu.assistant.open_model", lambda settings: model)
        return model

    return make


@pytest.fixture(params=["ollama", "openai"])
def model_settings(request):
    """The server that .ci/with-model started, through each of its APIs."""
    if "TEST_MODEL_URL" not in os.environ:
        pytest.fail("No model server: run `make test-model`", pytrace=False)
    url = os.environ["TEST_MODEL_URL"] + ("/v1" if request.param == "openai" else "")
    # One context size for both, or Ollama would load the model again at each change.
    return ModelSettings(name=os.environ["TEST_MODEL_NAME"], url=url, context_tokens=4096, timeout_seconds=180)


@pytest.fixture
def real_model(model_settings):
    return open_model(model_settings)
