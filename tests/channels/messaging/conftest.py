from support.chats import open_chat
from support.platforms import (
    bot_api,
    ears,
    mishu,
    open_office,
    open_slack,
    open_telegram,
    slack,
    slack_api,
    telegram,
    wait_for,
)
