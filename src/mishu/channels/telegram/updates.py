"""The parts of Telegram's updates that Mishu reads."""

from pydantic import BaseModel, Field


class User(BaseModel):
    id: int
    is_bot: bool = False
    first_name: str = ""
    last_name: str = ""
    language_code: str = ""

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


class Chat(BaseModel):
    id: int
    type: str = "private"
    title: str = ""


class TelegramFile(BaseModel):
    file_id: str
    file_name: str = ""
    mime_type: str = ""
    file_size: int = 0
    width: int = 0
    duration: float = 0


class TelegramMessage(BaseModel):
    message_id: int = 0
    date: float = 0
    edit_date: float = 0
    chat: Chat | None = None
    sender: User | None = Field(default=None, alias="from")
    sender_chat: Chat | None = None
    """The channel or group on whose behalf it was sent. If it is set, `sender` is not a real person."""
    message_thread_id: int | None = None
    migrate_from_chat_id: int | None = None
    is_topic_message: bool = False
    reply_to_message: "TelegramMessage | None" = None
    text: str = ""
    caption: str = ""
    photo: list[TelegramFile] = []
    document: TelegramFile | None = None
    audio: TelegramFile | None = None
    video: TelegramFile | None = None
    voice: TelegramFile | None = None

    @property
    def topic(self) -> str | None:
        """The id of the forum topic, if any. A thread of replies has an id too, but nothing can be sent to that."""
        return str(self.message_thread_id) if self.is_topic_message else None

    @property
    def answered(self) -> "TelegramMessage | None":
        """The message that this one replies to, ignoring the event that opened its forum topic."""
        parent = self.reply_to_message
        return parent if parent and str(parent.message_id) != self.topic else None


class CallbackQuery(BaseModel):
    id: str = Field(coerce_numbers_to_str=True)
    sender: User = Field(alias="from")
    message: TelegramMessage | None = None
    data: str = ""


class Update(BaseModel):
    update_id: int = Field(ge=0, lt=2**63)
    message: TelegramMessage | None = None
    edited_message: TelegramMessage | None = None
    channel_post: TelegramMessage | None = None
    edited_channel_post: TelegramMessage | None = None
    callback_query: CallbackQuery | None = None

    @property
    def about(self) -> TelegramMessage | None:
        pressed = self.callback_query.message if self.callback_query else None
        return self.message or self.edited_message or self.channel_post or self.edited_channel_post or pressed


KINDS = [name for name in Update.model_fields if name != "update_id"]
