telegram-no-chat = { $path } holds no chat: give the result.json of a Telegram export.
