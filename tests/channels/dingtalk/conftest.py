from support.chats import open_chat
from support.platforms import ears, mishu, open_office, wait_for
