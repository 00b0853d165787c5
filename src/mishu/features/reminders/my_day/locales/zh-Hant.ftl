ability = 我的一天：會議、到期待辦、待簽假單、誰請假和提醒，也能每天早上傳給你
examples =
    今天有什麼事？
    那明天呢？
    每天早上八點半告訴我當天的事
    關掉早安摘要

agenda = { $days }，你有這些事：
agenda-empty = { $days }，你沒有會議、到期待辦、待簽假單或提醒。
nothing = 沒有會議、到期待辦、待簽假單或提醒。
day-off = 這天你不用上班。
only-own = 我只能列出你自己的一天，也只傳給你本人。要看同事的會議，請說出名字，例如「佳穎明天有什麼會」。
which-to-cancel = 要取消哪一項？請說出名稱，例如「取消週會」或「取消交報告的提醒」。
part-morning = { $day }上午
part-afternoon = { $day }下午
part-evening = { $day }晚上
more = 還有 { $count } 項沒有列出。
due = { $day }到期
kind-own_leave = 你請假
kind-meeting = 會議
kind-unavailable = 會議
kind-overdue = 已逾期
kind-action = 待辦
kind-approval = 待簽核
kind-away = 請假
kind-reminder = 提醒
meetings-unavailable = 會議系統沒有回應，所以這裡少了你的會議。

morning-on = 早安摘要已開啟。每個上班日，我會在你上班時傳當天的事給你。
morning-at = 早安摘要已開啟。每個上班日 { $clock }，我會傳當天的事給你。
morning-off = 早安摘要已關閉。
morning-on-hint = 可以告訴我別的時間，或說「關掉早安摘要」。
morning-off-hint = 想收到的話，請說「開啟早安摘要」。
