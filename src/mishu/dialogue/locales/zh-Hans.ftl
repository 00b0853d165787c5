guide = 不好意思，我不太确定你需要什么。可以试试这样说：
greeted = 你好，我是 { $name }！有什么可以帮你的吗？例如：
thanked = 不客气！还有什么需要吗？例如：
no-source = 我手头没有资料可以回答这个问题。输入 /help 可以看我能做什么。
unusable-file = 这个文件我用不上。图片或 PDF 可以作为请假单的附件，录音或转写稿可以整理成会议纪要。
nothing-to-confirm = 目前没有等你确认的内容。
nothing-to-cancel = 目前没有草稿可以取消。要收回已提交的请假单，请说“撤回请假单”。
nothing-to-undo = 目前没有可以撤销的修改。
already-answered = 这条消息已经处理过了。
already-begun = 这条消息已经处理过，但回复中断了。我没有再做一次，请确认一下结果。
timed-out = 已超过 { $minutes } 分钟没有消息，这是新的会话。

unsupported = 不好意思，这件事我做不到。我可以帮忙的比如：
quoted = “{ $words }”
unused = 这些话我没有用上：{ $words }
second-request = 一次处理一件事，“{ $words }”还没有处理。
second-unsupported = “{ $words }”这部分我做不到。
which-request = 请问你需要的是哪一项？
which-role = 请问“{ $words }”指的是？
something-else = 别的意思
role-drop = 要排除的
role-either = 其中一个就可以
role-story = 只是说明原因
role-back = 回来上班的时间
role-leave_at = 离开公司的时间
role-deputy = 代理我的人
role-organiser = 发起会议的人
role-other = 只是顺带一提
role-lift = 要去掉的条件

help = 我可以帮你做这些事。任何内容都会先让你过目、确认后才提交。
help-commands =
    说“上一步”可以撤销修改。
    /status：本次会话的状态，以及今天还能提问几次
    /report：我误会你的意思时，把上一句反馈给管理员
    /review：查看智能体替你拟好的申请
    /export：把你的聊天记录导出为文件
    /clear：清除这个对话的记录（/clear all：全部清除）
    /new 名称：新建一个对话
    /list、/list 标签：列出你的对话
    /switch 编号、/delete 编号：切换或删除对话
    /rename 名称、/tag 标签、/untag 标签：给这个对话重命名、添加或移除标签
unknown-command = 没有这个命令。

status-name = 名称
status-session = 会话编号
status-messages = 消息数
status-state = 状态
status-active = 进行中，有效至 { $until }
status-timed-out = 上一次会话已于 { $at } 超时；本次是新的，有效至 { $until }
status-questions = 今日剩余提问
status-unlimited = 不限
status-resets = 重置时间
quota-per_person = 你今天的提问次数已经用完了。
quota-overall = 全公司今天的提问次数已经用完了。
quota-resets = { $at } 起可以再提问。请假和查会议不受影响。

counted-messages = { $count } 条消息
cleared = 已清除 { counted-messages }，以及回复、搜索条件和话题。
erased-copy-pending = 服务器正在执行备份之类的长时间任务，磁盘上暂时还有一份副本；任务一结束就会抹除。
cleared-not-elsewhere = 你的其他对话没有变动；要一并清除，请输入 /clear all。
exported = 这是你的聊天记录，共 { counted-messages }，回复也在里面。
export-file = 文件
nothing-to-export = 你目前没有聊天记录可以导出。

threads = 你的对话
threads-none-tagged = 没有标签是“{ $tag }”的对话。
threads-hint = 输入“/switch 编号”切换，或用 /new 新建一个。
thread-started = 已新建对话。
thread-switched = 已切换到这个对话：
thread-renamed = 已重命名。
thread-tagged = 已更新标签。
thread-deleted = 已删除对话 { $number } 和其中的 { counted-messages }。你现在在：
thread-current = 当前对话
thread-unnamed = 未命名
thread-empty = 还没有消息

reported = 已反馈。管理员会看到这句话和你的名字：
reported-quotes = 有权阅读来源的管理员，也会看到我引用的内容。
report-offer = 抱歉。要把这个问题连同你的名字反馈给管理员吗？
report-wrong = 反馈答案有误
report-unanswered = 反馈没有答案
reported-hint = 想补充本意，请在 /report 后面加上说明。

cannot-report = 目前没有可以反馈的消息。
cannot-clear = 没有清除任何内容。清除这个对话请输入 /clear，全部清除请输入 /clear all。
cannot-export = 输入 /export 导出文本文件，或输入 /export json。
cannot-too_many = 这里最多保留 { $limit } 个对话。请用 /list 查看，先用 /delete 删除一个。
cannot-no_name = 请加上新的名称，例如 /rename 预算复盘。
cannot-bad_name = 名称最多 { $length } 个字，也不能只有数字。
cannot-name_taken = 对话 { $number } 已经用了这个名称。请换一个，或输入 /switch { $number }。
cannot-no_conversation = 请加上 /list 里的编号或名称，例如 /{ $command } 2。
cannot-no_such_conversation = 找不到对话“{ $name }”。输入 /list 可以看你的对话。
cannot-has_draft = 对话 { $number } 还有没提交的草稿，请先在那里提交或取消。
cannot-no_tag = 请加上一个或多个标签，例如 /{ $command } 预算 紧急。
cannot-no_such_tag = 这个对话没有“{ $tag }”标签。原有内容没有变动。
cannot-tag_limit = 一个对话最多 { $most } 个标签，每个最多 { $length } 个字。原有内容没有变动。

choice-review = 查看代拟的申请
person-confirms = 已通知{ $name }，须由本人在网页版或自己的聊天里输入 /review 查看并确认。
agent-cannot-confirm = 没有提交：智能体不能代替本人确认。
prepared-by-agent = 这是智能体在 { $at } 替你拟好的内容，还没有提交。
own-draft-kept = 你原来的草稿还在：输入 /switch { $number } 可以回去。
more-prepared = 另外还有 { $count } 项等你确认。处理完这一项后，请输入 /review。
cannot-review = 目前没有智能体代拟的申请。它可能已在别的聊天里打开，或已经取消。

error-person_only = 智能体不能做这件事，所以没有任何改动。请本人在网页版或自己的聊天里操作。
error-unknown_user = 员工名册里没有“{ $user }”。请检查工号，或请管理员导入。
error-deactivated = 你的账号已停用，如有疑问请联系人事。
error-empty = 消息是空的。请输入你的需求，或输入 /help。
error-too_long = 消息有 { $length } 个字，上限是 { NUMBER($limit, useGrouping: 0) } 个字，请缩短后再发。原有内容没有变动。
error-too_many_attachments = 一条消息最多带 { $limit } 个文件。原有内容没有变动。
error-attachment_missing = 找不到或无法读取文件“{ $name }”。原有内容没有变动。
error-attachment_empty = 文件“{ $name }”是空的。原有内容没有变动。
error-attachment_too_large = 文件“{ $name }”超过 { $limit } MB 的上限。原有内容没有变动。
error-conversation_gone = 原来的对话已经删除，所以这条消息没有处理。其他内容没有变动。
error-set_up = 有一项设置需要管理员修正：{ $detail }
error-busy = 同时收到太多你的消息，请再发一次。
error-unavailable = 暂时无法访问数据，请稍后再发一次；不会重复提交。
error-failed = 处理这条消息时出错，已记入日志。原有内容没有变动。
control-gone = 这个操作已经失效，没有任何变更。请直接说你需要什么。
