telegram-no-chat = { $path } 里没有对话：请指定 Telegram 导出的 result.json。
