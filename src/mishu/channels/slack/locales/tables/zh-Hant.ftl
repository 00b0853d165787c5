slack-no-channels = { $path } 裡沒有 channels.json：請指定 Slack 的完整匯出檔。
slack-not-a-zip = { $path } 已損毀，或不是 zip 檔：請指定 Slack 的匯出檔或它的資料夾。
slack-damaged = { $path } 已損毀或設有密碼：請重新匯出。
