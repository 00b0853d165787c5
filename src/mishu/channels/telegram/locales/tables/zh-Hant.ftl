telegram-no-chat = { $path } 裡沒有對話：請指定 Telegram 匯出的 result.json。
