slack-no-channels = { $path } 里没有 channels.json：请指定 Slack 的完整导出文件。
slack-not-a-zip = { $path } 已损坏，或不是 zip 文件：请指定 Slack 的导出文件或它的文件夹。
slack-damaged = { $path } 已损坏或设有密码：请重新导出。
