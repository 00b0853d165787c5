ability = 审批：查看等你审批的假单，批准或驳回
examples = 有哪些假单要审批？

field-comment = 审批意见
approve = 批准
reject = 驳回
confirm-approve = 确认批准
confirm-reject = 确认驳回
cancel = 取消
form-leave = 假单
form-overtime = 加班单
form-mixed = 申请单

waiting = { $count ->
        [0] 目前没有等你审批的假单。
       *[other] 有 { $count } 张{ $form }等你审批
    }
waits = { $form } { $number } 等你审批
how = { $count ->
        [0] 要看自己的假单，请说“查看我的假单”。
        [1] 可以说“批准”，或“驳回，因为…”。
       *[other] 可以说“批准第一张”、“驳回第二张，因为…”或“全部批准”。
    }
cut = 这里只有最早的 { $count } 张。
none-such = 找不到符合、等你审批的假单。
not-your-own = 自己的假单不能自己审批。
unclear = 我不确定要批准或驳回哪一张，所以都还没有审批。请问是哪一张？
one-at-a-time = 批准和驳回请分开说。

approve-which = 请问要批准哪一张？
reject-which = 请问要驳回哪一张？
approve-preview = { $count ->
        [1] 要批准这张{ $form }吗？
       *[other] 要批准这 { $count } 张{ $form }吗？
    }
reject-preview = { $count ->
        [1] 要驳回这张{ $form }吗？
       *[other] 要驳回这 { $count } 张{ $form }吗？
    }
approve-footer = 确定请回复“确认批准”，也可以用“意见：…”加上意见。
reject-footer = 确定请回复“确认驳回”，也可以用“理由：…”说明原因。
approve-withdrawal = { $number } 是销假申请，批准后会退回时长。
reject-withdrawal = { $number } 是销假申请，驳回后原本的假维持不变。
approve-withdrawal-overtime = { $number } 是撤回加班的申请，批准后这些时长不再计算。
reject-withdrawal-overtime = { $number } 是撤回加班的申请，驳回后原本的加班维持不变。
needs-second = 你批准后，{ $number } 还需要第二位审批。

hold = 还没有审批。说“确认”可以再看一次，或说“取消”。
dropped = 好的，没有做任何审批。
changed = 预览之后有申请被撤回或已有人审批，所以这次没有处理。
missed = { $number } 已被撤回或已有人审批，维持原状。
approve-done = 已批准 { $numbers }
reject-done = 已驳回 { $numbers }
now-submitted = { $number } 已转给第二位审批。
now-withdrawn = { $number } 已销假，时长已退回。
now-withdrawn-overtime = { $number } 已撤回，时长不再计算。
now-approved = { $number } 维持批准，时间是 { $period }。
now-withdrawing = { $number } 另有销假申请待审批。
now-rejected = { $number } 已被驳回。
left = { $count ->
        [0] 没有其他待审批的申请了。
       *[other] 还有 { $count } 张等你审批。
    }
