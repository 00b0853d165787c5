import shutil

import pytest

from mishu.channels.slack import export_files

DAY = "dev/2026-03-02"


def test_slack_messages_become_dated_sources_with_links(mishu, slack, said, stored, assistant):
    first = said("02T09:00", "U1", "<@U2> 請看 <https://example.com/a?b&amp;c|規格> &lt;v2&gt; <#C1> <!here>")
    messages = [
        said("02T08:00", "U3", "<@U3> has joined the channel", subtype="channel_join"),
        first,
        said("02T09:05", "U2", "看過了", thread_ts=first["ts"]),
        said("03T00:30", None, "", subtype="bot_message", username="CI", attachments=[{"fallback": "Build passed"}]),
    ]
    assert "3 added" in mishu("import", "slack", slack(messages))
    opener, reply = stored(DAY)
    assert opener.text == "周雅婷：@許文傑 請看 規格 (https://example.com/a?b&c) <v2> #dev @here"
    assert opener.url == "https://slack.com/archives/C1/p1772413200000100"
    assert reply.url.endswith("/p1772413500000100?thread_ts=1772413200.000100&cid=C1")
    assert reply.headings[0].startswith("請看 規格")
    assert stored("dev/2026-03-03")[0].text == "CI: Build passed"
    assert {(one.kind, one.day.day) for one in assistant.library.listed()} == {("messages", 2), ("messages", 3)}


def test_a_zip_reads_like_its_folder_and_adds_nothing_twice(mishu, slack, said, tmp_path, monkeypatch):
    files = {"channels": [{"id": "C1", "name": "研發"}], "研發/2026-03-02": [said("02T09:00", "U1", "早")]}
    folder = slack([], **files)
    archive = shutil.make_archive(tmp_path / "export", "zip", tmp_path, "slack")
    assert "1 added" in mishu("import", "slack", archive)
    assert "0 added, 0 updated" in mishu("import", "slack", folder)
    monkeypatch.setattr(export_files, "MAX_UNPACKED_MB", 0)
    assert "limit" in mishu("import", "slack", archive, fails=True)


def test_an_older_export_undoes_no_edit_or_deletion(mishu, slack, said, stored):
    old = [said("02T09:00", "U1", "三點開會"), said("02T09:01", "U2", "密碼是 1234")]
    new = [old[0] | {"text": "四點開會", "edited": {"ts": old[1]["ts"]}}, old[1] | {"subtype": "tombstone"}]
    for messages in (old, new, old):
        mishu("import", "slack", slack(messages))
    assert [passage.text for passage in stored(DAY)] == ["周雅婷：四點開會"]


def test_private_talk_is_for_its_members_whatever_is_said_of_the_export(mishu, slack, said, audiences):
    talk = [said("02T09:00", "U1", "明年的調薪幅度已經算好了")]
    files = {
        "groups": [{"id": "G1", "name": "pay", "members": ["U1", "U3"]}],
        "dms": [{"id": "D1", "members": ["U1", "U2"]}],
        "pay/2026-03-02": talk,
        "D1/2026-03-02": talk,
    }
    export = slack(talk, **files)
    assert "Skipped 1 direct chat" in mishu("import", "slack", export, "--everyone")
    assert audiences() == {DAY: set(), "pay/2026-03-02": {"E1", "E3"}}
    mishu("import", "slack", export, "--channel", "D1")
    mishu("import", "slack", export, "--channel", "#dev", "--department", "研發部")
    mishu("import", "slack", export)
    assert audiences() == {DAY: {"研發部"}, "pay/2026-03-02": {"E1", "E3"}, "D1/2026-03-02": {"E1", "E2"}}
    assert "No channel" in mishu("import", "slack", export, "--channel", "ops", fails=True)


@pytest.mark.parametrize(("members", "readers"), [(["U2"], {"E2"}), (["U9"], {"-"})])
def test_a_channel_that_turns_private_closes_with_its_summaries(mishu, slack, said, audiences, members, readers):
    talk = [said("02T09:00", "U1", "下個月要換新的報帳系統")]
    mishu("import", "slack", slack(talk))
    mishu("summarize")
    export = slack(talk, channels=[], groups=[{"id": "C1", "name": "dev", "members": members}])
    mishu("import", "slack", export, fails=readers == {"-"})
    assert audiences() == ({} if readers == {"-"} else {DAY: readers, f"{DAY}/daily": readers})
    mishu("summarize")
    assert audiences()[f"{DAY}/daily"] == readers


@pytest.mark.parametrize("content", ["[{", "{}", '[{"ts": "soon"}]'])
def test_a_broken_day_is_named_and_other_channels_load(mishu, slack, said, audiences, content):
    channels = [{"id": "C1", "name": "dev"}, {"id": "C2", "name": "ops"}]
    export = slack(content, channels=channels, **{"ops/2026-03-02": [said("02T09:00", "U1", "hi\0 \ud83d")]})
    assert "2026-03-02.json" in mishu("import", "slack", export, fails=True)
    assert list(audiences()) == ["ops/2026-03-02"]


@pytest.mark.parametrize("kind", ["slack", "telegram"])
def test_what_is_no_export_is_named(mishu, write, kind):
    file = write("other/notes.json", {"a": 1})
    for path in (file, file.parent, file.with_name("absent")):
        assert path.name in mishu("import", kind, path, fails=True)


CHAT = {
    "name": "dev",
    "type": "private_supergroup",
    "id": 1234567890,
    "messages": [
        {"id": 1, "type": "service", "date": "2026-03-02T08:00:00", "action": "topic_created", "text": ""},
        {
            "id": 2,
            "type": "message",
            "date": "2026-03-01T20:00:00",
            "date_unixtime": "1772413200",
            "from": "周雅婷",
            "reply_to_message_id": 1,
            "text": ["請看", {"type": "text_link", "text": "規格", "href": "https://example.com"}],
        },
        {"id": 3, "type": "message", "date": "2026-03-02T09:05:00", "from": None, "text": "看過了"},
        {"id": 4, "type": "message", "date": "2026-03-02T09:06:00", "photo": "photos/1.jpg", "text": ""},
    ],
}


def test_a_private_telegram_chat_needs_an_audience_once(mishu, write, stored, audiences, assistant):
    path = write("chat/result.json", CHAT)
    assert "--department" in mishu("import", "telegram", path, fails=True)
    assert audiences() == {}
    assert "2 added" in mishu("import", "telegram", path.parent, "--department", "研發部")
    assert "0 added" in mishu("import", "telegram", path)
    assert audiences() == {DAY: {"研發部"}}
    assert [(passage.text, passage.url) for passage in stored(DAY)] == [
        ("周雅婷：請看規格 (https://example.com)", "https://t.me/c/1234567890/2"),
        ("看過了", "https://t.me/c/1234567890/3"),
    ]


def test_a_whole_account_opens_only_its_public_chats(mishu, write, audiences):
    kinds = {"news": "public_channel", "family": "private_group", "mum": "personal_chat"}
    chats = [CHAT | {"name": name, "type": kind, "id": n} for n, (name, kind) in enumerate(kinds.items(), 1)]
    assert "family" in mishu(
        "import", "telegram", write("result.json", {"chats": {"list": chats}}), "--everyone", fails=True
    )
    assert list(audiences()) == ["news/2026-03-02"]


def test_channels_of_one_name_stay_apart_and_one_can_be_erased(mishu, write, slack, said, audiences):
    mishu("import", "slack", slack([said("02T09:00", "U1", "下個月要換新的報帳系統")]))
    mishu("summarize")
    mishu("import", "telegram", write("result.json", CHAT), "--person", "E1")
    assert "dev\tchannel\t-\teveryone" in mishu("documents", "list")
    mishu("documents", "remove", "--channel", "dev")
    assert audiences() == {"dev (telegram:-1001234567890)/2026-03-02": {"E1"}}


@pytest.mark.parametrize(
    ("kind", "content", "fault"),
    [
        ("slack", "{}", "不是 zip 檔"),
        ("telegram", "{}", "沒有對話"),
        ("telegram", "{", "不是有效的 JSON"),
        ("telegram", "[]", "不是匯出檔的格式"),
        ("telegram", "", "是空的"),
    ],
)
def test_faults_come_in_the_readers_language(mishu, tmp_path, monkeypatch, kind, content, fault):
    monkeypatch.setenv("LANGUAGE", "zh_TW")
    (path := tmp_path / "result.json").write_text(content)
    assert fault in mishu("import", kind, path, fails=True)
