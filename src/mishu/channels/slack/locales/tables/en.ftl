slack-no-channels = { $path } has no channels.json: give the whole of Slack's export.
slack-not-a-zip = { $path } is damaged or is not a zip: give Slack's export, or its folder.
slack-damaged = { $path } is damaged or has a password: export it again.
