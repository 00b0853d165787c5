guide = 不好意思，我不太確定你需要什麼。可以試試這樣說：
greeted = 你好，我是 { $name }！有什麼需要幫忙的嗎？例如：
thanked = 不客氣！還有需要幫忙的嗎？例如：
no-source = 我手邊沒有資料可以回答這個問題。輸入 /help 可以看我能做什麼。
unusable-file = 這個檔案我用不上。圖片或 PDF 可以當作假單的附件，錄音或逐字稿可以整理成會議記錄。
nothing-to-confirm = 目前沒有等你確認的內容。
nothing-to-cancel = 目前沒有草稿可以取消。要收回已送出的假單，請說「撤回假單」。
nothing-to-undo = 目前沒有可以復原的修改。
already-answered = 這則訊息已經處理過了。
already-begun = 這則訊息已經處理過，但回覆中斷了。我沒有再做一次，請確認一下結果。
timed-out = 已超過 { $minutes } 分鐘沒有訊息，這是新的對話。

unsupported = 不好意思，這件事我做不到。我可以幫忙的像是：
quoted = 「{ $words }」
unused = 這些話我沒有用上：{ $words }
second-request = 一次處理一件事，「{ $words }」還沒有處理。
second-unsupported = 「{ $words }」這部分我做不到。
which-request = 請問你需要的是哪一項？
which-role = 請問「{ $words }」指的是？
something-else = 別的意思
role-drop = 要排除的
role-either = 其中一個就可以
role-story = 只是說明原因
role-back = 回來上班的時間
role-leave_at = 離開公司的時間
role-deputy = 代理我的人
role-organiser = 發起會議的人
role-other = 只是順帶一提
role-lift = 要拿掉的條件

help = 我可以幫你做這些事。任何內容都會先讓你看過、確認後才送出。
help-commands =
    說「復原」可以退回上一步。
    /status：這次對話的狀態，以及今天還能問幾題
    /report：我誤會你的意思時，把上一句回報給管理員
    /review：查看 AI 代理替你擬好的申請
    /export：把你的對話紀錄匯出成檔案
    /clear：清除這個對話的紀錄（/clear all：全部清除）
    /new 名稱：另開一個對話
    /list、/list 標籤：列出你的對話
    /switch 編號、/delete 編號：切換或刪除對話
    /rename 名稱、/tag 標籤、/untag 標籤：替這個對話改名、加上或移除標籤
unknown-command = 沒有這個指令。

status-name = 名稱
status-session = 對話編號
status-messages = 訊息數
status-state = 狀態
status-active = 進行中，有效至 { $until }
status-timed-out = 上一次對話已於 { $at } 逾時；這次是新的，有效至 { $until }
status-questions = 今日剩餘提問
status-unlimited = 不限
status-resets = 重新計算時間
quota-per_person = 你今天的提問次數已經用完了。
quota-overall = 全公司今天的提問次數已經用完了。
quota-resets = { $at } 起可以再提問。請假和查會議不受影響。

counted-messages = { $count } 則訊息
cleared = 已清除 { counted-messages }，以及回覆、搜尋條件和話題。
erased-copy-pending = 伺服器正在執行備份之類的長時間工作，磁碟上暫時還有一份副本；工作一結束就會抹除。
cleared-not-elsewhere = 你的其他對話沒有變動；要一併清除，請輸入 /clear all。
exported = 這是你的對話紀錄，共 { counted-messages }，回覆也在裡面。
export-file = 檔案
nothing-to-export = 你目前沒有對話紀錄可以匯出。

threads = 你的對話
threads-none-tagged = 沒有標籤是「{ $tag }」的對話。
threads-hint = 輸入「/switch 編號」切換，或用 /new 另開一個。
thread-started = 已開啟新的對話。
thread-switched = 已切換到這個對話：
thread-renamed = 已改名。
thread-tagged = 已更新標籤。
thread-deleted = 已刪除對話 { $number } 和其中的 { counted-messages }。你現在在：
thread-current = 目前的對話
thread-unnamed = 未命名
thread-empty = 還沒有訊息

reported = 已回報。管理員會看到這句話和你的名字：
reported-quotes = 有權閱讀來源的管理員，也會看到我引用的內容。
report-offer = 抱歉。要把這個問題連同你的名字回報給管理員嗎？
report-wrong = 回報答案有誤
report-unanswered = 回報沒有答案
reported-hint = 想補充本意，請在 /report 後面加上說明。

cannot-report = 目前沒有可以回報的訊息。
cannot-clear = 沒有清除任何內容。清除這個對話請輸入 /clear，全部清除請輸入 /clear all。
cannot-export = 輸入 /export 匯出文字檔，或輸入 /export json。
cannot-too_many = 這裡最多保留 { $limit } 個對話。請用 /list 查看，先用 /delete 刪除一個。
cannot-no_name = 請加上新的名稱，例如 /rename 預算檢討。
cannot-bad_name = 名稱最多 { $length } 個字，也不能只有數字。
cannot-name_taken = 對話 { $number } 已經用了這個名稱。請換一個，或輸入 /switch { $number }。
cannot-no_conversation = 請加上 /list 裡的編號或名稱，例如 /{ $command } 2。
cannot-no_such_conversation = 找不到對話「{ $name }」。輸入 /list 可以看你的對話。
cannot-has_draft = 對話 { $number } 還有沒送出的草稿，請先在那裡送出或取消。
cannot-no_tag = 請加上一個或多個標籤，例如 /{ $command } 預算 急件。
cannot-no_such_tag = 這個對話沒有「{ $tag }」標籤。原有內容沒有變動。
cannot-tag_limit = 一個對話最多 { $most } 個標籤，每個最多 { $length } 個字。原有內容沒有變動。

choice-review = 查看代擬的申請
person-confirms = 已通知{ $name }，須由本人在網頁版或自己的聊天室輸入 /review 查看並確認。
agent-cannot-confirm = 沒有送出：AI 代理不能代替本人確認。
prepared-by-agent = 這是 AI 代理在 { $at } 替你擬好的內容，還沒有送出。
own-draft-kept = 你原本的草稿還在：輸入 /switch { $number } 可以回去。
more-prepared = 另外還有 { $count } 件等你確認。處理完這件後，請輸入 /review。
cannot-review = 目前沒有 AI 代理代擬的申請。它可能已在別的聊天室開啟，或已經取消。

error-person_only = AI 代理不能做這件事，所以沒有任何變更。請本人在網頁版或自己的聊天室操作。
error-unknown_user = 員工名冊裡沒有「{ $user }」。請檢查員工編號，或請管理員匯入。
error-deactivated = 你的帳號已停用，如有疑問請洽人資。
error-empty = 訊息是空的。請輸入你的需求，或輸入 /help。
error-too_long = 訊息有 { $length } 個字，上限是 { NUMBER($limit, useGrouping: 0) } 個字，請縮短後再傳。原有內容沒有變動。
error-too_many_attachments = 一則訊息最多附 { $limit } 個檔案。原有內容沒有變動。
error-attachment_missing = 找不到或無法讀取檔案「{ $name }」。原有內容沒有變動。
error-attachment_empty = 檔案「{ $name }」是空的。原有內容沒有變動。
error-attachment_too_large = 檔案「{ $name }」超過 { $limit } MB 的上限。原有內容沒有變動。
error-conversation_gone = 原本的對話已經刪除，所以這則訊息沒有處理。其他內容沒有變動。
error-set_up = 有一項設定需要管理員修正：{ $detail }
error-busy = 同時收到太多你的訊息，請再傳一次。
error-unavailable = 暫時無法存取資料，請稍後再傳一次；不會重複送出。
error-failed = 處理這則訊息時發生錯誤，已留下紀錄。原有內容沒有變動。
control-gone = 這個操作已經失效，沒有任何變更。請直接說你需要什麼。
