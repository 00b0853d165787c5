stranger = 这个 { $platform } 账号还没有绑定。请到 Mishu 网页的“我的账号”或向管理员获取绑定码，再私信发给我。
bad-code = 这个绑定码不正确、已用过或已过期。请到 Mishu 网页的“我的账号”或向管理员重新获取。
code-in-group = 绑定码只能私信使用，发到群里就会失效。请重新获取一个，再私信发给我。
linked = 已绑定为{ $name }。直接告诉我你需要什么，或输入 /help 查看说明。
still-linked = 这个绑定码不正确、已用过或已过期。这个账号仍绑定为{ $name }。

sent-privately = 已私信回复你。
cannot-write = 这个回复只能给你看，但我无法私信你。请先打开与我的私聊，再到那里问我。
quota-spent = 这个回复只能给你看，但公司本月的 { $platform } 消息额度已用完。请私信问我，私信的回复不占额度。
missed = 公司本月的 { $platform } 消息额度已用完，有给你的消息没能发出。请到 Mishu 网页查看，或再问我一次。

button-stranger = 请先私信我，绑定你的账号。
button-not-yours = 这个按钮是给别人的。
button-expired = 这个按钮已过期，请再问一次。

heard = 我听到：“{ $text }”
nothing-heard = 这段语音里没有听到说话声，请再试一次，或改用文字。
cannot-listen = 这段语音无法转成文字，请改用文字。
too-many-files = 一条消息最多只能附 { $limit } 个文件。
too-large = { $name } 超过 { $limit } MB 的上限。
too-large-here = { $platform } 只让机器人下载 { $limit } MB 以内的文件，{ $name } 超过了。请改从 Mishu 网页上传，或发小一点的文件。
not-fetched = 无法从 { $platform } 获取 { $name }，请再发一次。
file-not-sent = 这个文件无法在 { $platform } 发送，请到 Mishu 网页再导出一次。

channel-id = 这个频道的编号是 { $id }

menu-help = 我能做什么
menu-status = 当前的对话状态
menu-clear = 清除这段对话的记录
