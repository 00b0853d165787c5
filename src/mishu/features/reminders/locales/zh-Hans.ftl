ability = 提醒：设置、查看、修改和取消
examples =
    明天九点提醒我交报告
    改成十点
    我有哪些提醒？
    取消交报告的提醒

set = 好，到时候我会提醒你。
changed = 提醒已经改好了。
where = 提醒会发到网页的通知，以及你绑定的聊天账号。
field-at = 时间
field-repeats = 重复
field-text = 内容
every-day = 每天
every-workday = 每个工作日
every-week = 每周
every-month = 每月
no-text = （没有内容）
listed = { $count ->
        [0] 你目前没有提醒。
       *[other] 你有 { $count } 条提醒：
    }
none-then = 那段时间你没有提醒。
listed-hint = 不需要的，可以说“取消第一条”。
cancelled = 已取消 { $count } 条提醒。
given-up = 好，没有任何变更。
only-wondered = 我没有做任何更改。你直接说，我就会设置、修改或取消提醒；说“恢复”可以撤回。
undo-hint = 弄错了的话，可以说“恢复”。
restored = 已恢复 { $count } 个提醒。
ask-if-all = 要取消这 { $count } 个提醒吗？
choice-cancel-all = 全部取消
choice-keep = 都留着
only-you = 我只能查看和设置你本人的提醒。可以改说“明天九点提醒我去问他”。
too-many = 你已经有 { $limit } 条提醒，达到上限了。请先取消一条。

ask-when = 要什么时候提醒你？
ask-clock = { $day }几点提醒你？
ask-day = 要在哪一天、几点提醒你？
ask-text = { $at } 要提醒你什么事？
choice-no-text = 不用写，到点叫我就好
is-past = { $at } 已经过了。要什么时候提醒你？
which-meeting = 要在哪一场会议之前提醒你？
no-meeting = 那段时间找不到你还没开始的会议。要什么时候提醒你？
which-to-cancel = 要取消哪一条提醒？
which-to-change = 要修改哪一条提醒？
no-match = 找不到这样的提醒。{ $question }
