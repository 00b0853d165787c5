ability = 提醒：設定、查看、修改和取消
examples =
    明天九點提醒我交報告
    改成十點
    我有哪些提醒？
    取消交報告的提醒

set = 好，到時候我會提醒你。
changed = 提醒已經改好了。
where = 提醒會送到網頁的通知，以及你綁定的聊天帳號。
field-at = 時間
field-repeats = 重複
field-text = 內容
every-day = 每天
every-workday = 每個上班日
every-week = 每週
every-month = 每月
no-text = （沒有內容）
listed = { $count ->
        [0] 你目前沒有提醒。
       *[other] 你有 { $count } 個提醒：
    }
none-then = 那段時間你沒有提醒。
listed-hint = 不需要的，可以說「取消第一個」。
cancelled = 已取消 { $count } 個提醒。
given-up = 好，沒有任何變更。
only-wondered = 我沒有做任何變更。你直接說，我就會設定、修改或取消提醒；說「復原」可以收回。
undo-hint = 弄錯了的話，可以說「復原」。
restored = 已復原 { $count } 個提醒。
ask-if-all = 要取消這 { $count } 個提醒嗎？
choice-cancel-all = 全部取消
choice-keep = 都留著
only-you = 我只能查看和設定你本人的提醒。可以改說「明天九點提醒我去問他」。
too-many = 你已經有 { $limit } 個提醒，達到上限了。請先取消一個。

ask-when = 要什麼時候提醒你？
ask-clock = { $day }幾點提醒你？
ask-day = 要在哪一天、幾點提醒你？
ask-text = { $at } 要提醒你什麼事？
choice-no-text = 不用寫，時間到叫我就好
is-past = { $at } 已經過了。要什麼時候提醒你？
which-meeting = 要在哪一場會議之前提醒你？
no-meeting = 那段時間找不到你還沒開始的會議。要什麼時候提醒你？
which-to-cancel = 要取消哪一個提醒？
which-to-change = 要修改哪一個提醒？
no-match = 找不到這樣的提醒。{ $question }
