ability = 日历：谁请假、假期放几天
examples =
    今天谁请假？
    过年放几天？
away = { $count ->
        [0] { $days }，你的团队没有人请假。
       *[other] { $days }，有 { $count } 位同事请假
    }
present = { $names }在 { $days }没有请假。
not-in-team = { $names }不在你的团队日历上，我不能告诉你是否请假。
nobody-such = 名册里没有记载你的主管。
pending = 待审批
more = 另有 { $count } 笔，请看团队日历。
elsewhere = 同事的假记录在 { $portal }，我查不到，请直接到那里查看。
days-off = { $days }放假，共 { $count } 天，{ $back }上班。
no-days-off = { $days }没有放假。
unannounced = { $year } 年的日历尚未公布，日期可能变动。
