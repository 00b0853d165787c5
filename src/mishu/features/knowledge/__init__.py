"""The knowledge base: documents and channel summaries, and answers from them with citations."""

from datetime import timedelta

from mishu.feature import Feature

FEATURE = Feature(
    __name__,
    settings="settings:KnowledgeSettings",
    skills=["skill:knowledge_skill"],
    pages=["routes.sources:section", "routes.documents:section"],
    tools={"answer": "tools:answer"},
    commands={"documents": "cli.documents:app", "summarize": "cli.summarize:summarize", "channels": "cli.channels:app"},
    importers={"documents": "importers:DOCUMENTS"},
    jobs={
        "summaries.jobs:summarize_due": timedelta(minutes=10),
        "summaries.jobs:send_summaries": timedelta(minutes=5),
        "vectors:embed_passages": timedelta(seconds=10),
    },
    encoders=["vectors:SENTENCE_ENCODER", "vectors:READER"],
    hooks={
        "status_counts": "status:status_counts",
        "seed_demo": "demo:seed",
        "chat_export": "importers:load_chats",
        "chat_commands": "summaries.chat:commands",
        "channel_message": "summaries.chat:save_message",
        "channel_message_deleted": "summaries.chat:erase_message",
        "channel_moved": "summaries.chat:move_channel",
    },
)
