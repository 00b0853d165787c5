ability = 加班：申报加班，换调休或领加班费
examples =
    昨天加班六点到九点，换调休
preview = 请确认加班内容
preview-footer = 没问题请回复“确认提交”，或告诉我要改哪里。
choice-confirm = 确认提交
choice-cancel = 取消
choice-time_off = 换调休
choice-pay = 领加班费
ask-when = 请问加班是从几点到几点？例如“昨天晚上六点到九点”。
ask-several = 一张加班单只能填一段连续的时间，请问先填哪一天、几点到几点？
ask-no-such-date = 我不确定是哪一天。请问加班是哪一天、几点到几点？
ask-too-far = 那一天距离现在超过一年，请问加班是哪一天？
ask-working-hours = 这样没有可以计算的加班：必须在上班时间以外，一次最长 24 小时。请问是几点到几点？
ask-paid-as = { $period } 的加班要换调休，还是领加班费？
warn-working-hours = 其中的上班时间不算加班，已经扣除。
warn-length = 你说的是 { $hours } 小时，和起讫时间算出来的不同。有休息的话请告诉我，例如“休息一小时”。
done = 已提交加班单 { $number }
once-approved-time_off = 批准后会加进你的调休。
once-approved-pay = 批准后会列入薪资数据。
refused = 没有提交成功
cancelled = 已取消，这张加班单没有提交。
hold = 加班单还没有提交。可以告诉我要改哪里，或说“取消”。
draft-open = 你有一张还没提交的加班单，说“继续加班单”可以接着处理。
for-another = 我只能申报你本人的加班。
elsewhere = 我没办法透过 { $portal } 申报加班，请直接到那里申请。

already-sent = 已提交的加班单不能修改。请说“撤回刚刚的加班”，再重新申报。
