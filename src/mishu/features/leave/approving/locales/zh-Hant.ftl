ability = 簽核：查看等你簽的假單，核准或駁回
examples = 有哪些假單要簽？

field-comment = 簽核意見
approve = 核准
reject = 駁回
confirm-approve = 確認核准
confirm-reject = 確認駁回
cancel = 取消
form-leave = 假單
form-overtime = 加班單
form-mixed = 申請單

waiting = { $count ->
        [0] 目前沒有等你簽核的假單。
       *[other] 有 { $count } 張{ $form }等你簽核
    }
waits = { $form } { $number } 等你簽核
how = { $count ->
        [0] 要看自己的假單，請說「查看我的假單」。
        [1] 可以說「核准」，或「駁回，因為…」。
       *[other] 可以說「核准第一張」、「駁回第二張，因為…」或「全部核准」。
    }
cut = 這裡只有最早的 { $count } 張。
none-such = 找不到符合、等你簽核的假單。
not-your-own = 自己的假單不能自己簽核。
unclear = 我不確定要核准或駁回哪一張，所以都還沒有簽。請問是哪一張？
one-at-a-time = 核准和駁回請分開說。

approve-which = 請問要核准哪一張？
reject-which = 請問要駁回哪一張？
approve-preview = { $count ->
        [1] 要核准這張{ $form }嗎？
       *[other] 要核准這 { $count } 張{ $form }嗎？
    }
reject-preview = { $count ->
        [1] 要駁回這張{ $form }嗎？
       *[other] 要駁回這 { $count } 張{ $form }嗎？
    }
approve-footer = 確定請回覆「確認核准」，也可以用「意見：…」加上意見。
reject-footer = 確定請回覆「確認駁回」，也可以用「理由：…」說明原因。
approve-withdrawal = { $number } 是銷假申請，核准後會退回時數。
reject-withdrawal = { $number } 是銷假申請，駁回後原本的假維持不變。
approve-withdrawal-overtime = { $number } 是撤回加班的申請，核准後這些時數不再計算。
reject-withdrawal-overtime = { $number } 是撤回加班的申請，駁回後原本的加班維持不變。
needs-second = 你核准後，{ $number } 還需要第二位簽核。

hold = 還沒有簽核。說「確認」可以再看一次，或說「取消」。
dropped = 好的，沒有做任何簽核。
changed = 預覽之後有申請被撤回或已有人簽核，所以這次沒有處理。
missed = { $number } 已被撤回或已有人簽核，維持原狀。
approve-done = 已核准 { $numbers }
reject-done = 已駁回 { $numbers }
now-submitted = { $number } 已轉給第二位簽核。
now-withdrawn = { $number } 已銷假，時數已退回。
now-withdrawn-overtime = { $number } 已撤回，時數不再計算。
now-approved = { $number } 維持核准，期間是 { $period }。
now-withdrawing = { $number } 另有銷假申請待簽核。
now-rejected = { $number } 已被駁回。
left = { $count ->
        [0] 沒有其他待簽的申請了。
       *[other] 還有 { $count } 張等你簽核。
    }
