ability = 订会议室：预订、改期或取消会议，查空的会议室和大家都有空的时间
examples =
    明天下午两点订一间会议室
    明天十点哪间会议室有空？
    我下周三什么时候有空？

field-title = 主题
field-period = 时间
field-room = 会议室
field-attendees = 参会人
field-privacy = 公开范围
field-was = 原订
field-start = 开始
field-end = 结束
field-invite = 加入参会人
mark-changed = 已修改
mark-assumed = 默认
none = 无
private = 不公开
you = 你
room-seats = { $room }（{ $seats } 人）

preview-book = 请确认预订内容
preview-move = 请确认这场会议的变更
preview-cancel = 要取消这场会议吗？
footer-book = 没问题请回复“确认预订”，或告诉我要改哪里。
footer-move = 没问题请回复“确认变更”，或告诉我还要改哪里。
footer-cancel = 要取消请回复“确认取消”；回复“保留会议”则维持不变。
confirm-book = 确认预订
confirm-move = 确认变更
confirm-cancel = 确认取消
discard-book = 取消
discard-move = 维持原样
discard-cancel = 保留会议
done-book = 已预订
done-move = 会议已变更
done-cancel = 会议已取消
discarded-book = 好的，没有预订。
discarded-move = 好的，会议维持原样。
discarded-cancel = 好的，会议维持原样，没有取消。
hold-book = 还没有预订。可以告诉我要改哪里，或等确定了再说“继续预订”。
hold-move = 会议还没有变更。可以告诉我要改哪里，或等确定了再说“继续预订”。
hold-cancel = 会议还没有取消。等确定了再说“继续取消会议”。
refused = 没有完成
not-yet = 预览之后情况有变，所以还没有提交。
undone = 已撤销上一次修改。
unclear = 还没有提交。请问要改哪里？
draft-replaced = 这笔取代了先前还没确认的预订，说“恢复”可以找回。
no-draft = 目前没有等你确认的预订。
left-alone = 我没有预订、更改或取消任何会议。需要的话直接告诉我，我会先给你确认。
draft-open = 你有一场会议还没确认，说“继续预订”可以接着处理。
subject-book = 预订
subject-move = 变更会议
subject-cancel = 取消会议
draft-resume = 继续
draft-discard = 放弃
unreachable = 目前连不上会议预订系统，请稍后再试。

ask-time = 要订哪一天、几点？例如“明天下午两点到三点”。
ask-clock = { $day }几点开始？
ask-which-time = 一次只能订一个时段，要哪一个？
ask-no-such-date = 我看不出是哪一天。请问是哪一天、几点？
ask-backwards = 这样结束时间会早于开始时间。请问从几点到几点？
ask-past = 那个时间已经过了，要改成什么时候？
ask-too-long = 一次最多预订 { $days } 天。请问从什么时候到什么时候？
ask-new-time = 要改到什么时间，或换到哪一间？
ask-shorter-title = 主题最多 { $limit } 个字，要写什么？
ask-who = “{ $name }”是哪一位？
ask-stranger = 通信录里找不到“{ $name }”，请问是哪一位？
ask-room = 这几间有空，要哪一间？也可以改别的时间。
ask-rooms-when = 要查几点的会议室？例如“明天下午两点”。
ask-which-move = 要改哪一场？
ask-which-cancel = 要取消哪一场？
ask-not-found = 找不到完全符合的会议，是下面这些吗？
no-meeting = 找不到这场会议，你目前也没有发起其他还没开的会议。
no-room = 那个时段没有其他空的会议室，请换个时间。
meeting-gone = 这场会议已经不存在了。
meeting-changed = 这场会议刚刚有变动。

room-taken = { $room }在 { $period } 已经有人预订。
room-free = { $room }在 { $period } 有空。
room-unknown = 没有叫“{ $room }”的会议室。
room-too-small = { $period } 没有坐得下 { $seats } 人的空会议室。
free-rooms = { $count ->
        [0] { $period } 没有空的会议室。
       *[other] { $period } 有 { $count } 间会议室有空
    }
more-rooms = 另外还有 { $count } 间，可以告诉我人数来缩小范围。
free-time = { $who }在 { $period } 有空的时间
no-free-time = { $who }在 { $period } 没有可以排会议的上班时间。
book-room = 订{ $room } { $time }
book-time = 订 { $time }

warn-away = { $names }那时请假。
warn-busy = { $names }那时另有进程。
warn-off_duty = 那时不是{ $names }的上班时间。
warn-own-away = 你那时请假。
warn-own-busy = 你那时有另一场会议。
warn-own-off_duty = 那时不是你的上班时间。
warn-seats = { $room }只能坐 { $seats } 人，这场有 { $people } 人。
warn-length = 你说的是 { $minutes } 分钟，和起止时间不一致。
warn-outside-leave = 请假记录在公司的人事系统里，这里没有算进去。
warn-outside-private = 预订系统里可能还有我看不到的不公开预订。
