ability = 我的一天：会议、到期待办、待审批的假单、谁请假和提醒，也能每天早上发给你
examples =
    今天有什么事？
    那明天呢？
    每天早上八点半告诉我当天的事
    关掉早间摘要

agenda = { $days }，你有这些事：
agenda-empty = { $days }，你没有会议、到期待办、待审批的假单或提醒。
nothing = 没有会议、到期待办、待审批的假单或提醒。
day-off = 这天你不用上班。
only-own = 我只能列出你自己的一天，也只发给你本人。要看同事的会议，请说出名字，例如“佳颖明天有什么会”。
which-to-cancel = 要取消哪一项？请说出名称，例如“取消周会”或“取消交报告的提醒”。
part-morning = { $day }上午
part-afternoon = { $day }下午
part-evening = { $day }晚上
more = 还有 { $count } 项没有列出。
due = { $day }到期
kind-own_leave = 你请假
kind-meeting = 会议
kind-unavailable = 会议
kind-overdue = 已逾期
kind-action = 待办
kind-approval = 待审批
kind-away = 请假
kind-reminder = 提醒
meetings-unavailable = 会议系统没有响应，所以这里少了你的会议。

morning-on = 早间摘要已开启。每个工作日，我会在你上班时把当天的事发给你。
morning-at = 早间摘要已开启。每个工作日 { $clock }，我会把当天的事发给你。
morning-off = 早间摘要已关闭。
morning-on-hint = 可以告诉我别的时间，或者说“关掉早间摘要”。
morning-off-hint = 想收到的话，请说“开启早间摘要”。
