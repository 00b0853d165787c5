ability = 請假：申請、查餘額、查看或撤回假單
examples =
    下週三下午請特休
    我的特休還剩多少？
    查看我的假單
    撤回剛剛的假單

field-number = 假單編號
field-name = 姓名
field-employee = 員工編號
field-department = 部門
field-hired = 到職日
field-type = 假別
field-period = 期間
field-hours = 時數
field-reason = 事由
field-deputy = 代理人
field-attachments = 附件
field-balance = 剩餘額度
mark-changed = 已修改
mark-assumed = 預設
none = 無
days = { $days } 天
amount = { $hours } 小時（{ days }）
unverified = { $figure }，依預設規則，尚待人資確認
balance-after = { $now }，送出後剩 { $after }

preview = 請確認假單內容
preview-changed = 已修改，請再確認假單內容
preview-footer = 沒問題請回覆「確認送出」，或告訴我要改哪裡。
choice-confirm = 確認送出
choice-cancel = 取消
choice-morning = 上午
choice-afternoon = 下午
assumed-type = 你沒有說假別，我依事由先填病假。
assumed-date = 你沒有說日期，我先填了下面這一天。
assumed-length = 你沒有說天數，我先填了完整的天數。
look-again = 送出前請再看一次。
records-changed = 預覽之後你的資料有變動，所以還沒有送出。
draft-replaced = 這張取代了先前的草稿，說「復原」可以找回。
as-it-is = 草稿維持不變。
undone = 已復原上一次修改。
unchanged = 草稿原本就是這個期間。

warn-meeting = 你會錯過會議「{ $title }」：{ $time }。
warn-action = 你在「{ $meeting }」的待辦「{ $task }」將於 { $day }到期。
warn-more-meetings = 這段期間另有 { $count } 場會議。
warn-past = 這段期間的開始日已經過了，屬於補請。
warn-unannounced = { $year } 年的行事曆尚未公布，時數可能變動。
warn-over-balance = 已超過剩餘額度：{ $left }。
warn-over-limit = 已超過單次上限：{ $limit }。
warn-unusable-file = 「{ $name }」不是圖片或 PDF，沒有加入附件。

ask-type = 請問要請哪一種假？
ask-type-not-offered = 那個日期不能請{ $type }，要改請哪一種假？
ask-type-unknown = 假別裡沒有「{ $typed }」，請問要請哪一種假？
ask-relative = 請節哀。喪假的天數依親屬關係而定，請問過世的是哪一位？都不是的話，請告訴我要改請哪一種假。
relative-parent = 父母
relative-spouse = 配偶
relative-child = 子女
relative-grandparent = 祖父母
relative-parent_in_law = 配偶的父母
relative-sibling = 兄弟姊妹
relative-great_grandparent = 曾祖父母
relative-grandparent_in_law = 配偶的祖父母
ask-pregnancy = 請多保重。流產假的天數依懷孕時間而定，請問懷孕多久？
pregnant-under = 懷孕未滿 { $months } 個月
pregnant-from = 懷孕滿 { $months } 個月
warn-over-case = 依你說的情況，這種假是 { $limit }，這張假單已超過。
assumed-minimum = 這是法定的最低天數，當地可能更多，請向人資確認。
ask-period-how-long = 從 { $day }開始，請問要請多久，或請到哪一天？
ask-period-no-date = 請問要請什麼時候？例如「明天下午」或「1/5 到 1/7」。
ask-period-until-when = 要重複請到哪一天？
ask-period-after-midnight = 已經過了午夜，是指今天，還是 { $day }？
ask-period-which-days = 請問確切是哪幾天？
ask-period-which-half = 請問是 { $day }的上午還是下午？
ask-period-which-hours = 請問 { $day }從幾點開始？
ask-period-no-such-date = 沒有這個日期或時間，請問要請什麼時候？
ask-period-which-day-is-that = 我不確定你指的是哪一天，請告訴我日期。
ask-period-weekday-conflict = 日期和星期對不起來，請問是哪一天？
ask-period-backwards = 結束時間比開始時間早，請問要請什麼時候？
ask-period-no-working-time = 這樣沒有包含任何上班時間，請問要請什麼時候？
ask-period-too-long = 一張假單最長一年，請問要請什麼時候？
ask-period-too-far = { $day }距離現在超過三年，請問要請什麼時候？
ask-deputy-several = 符合「{ $typed }」的同事不只一位，請問代理人是哪一位？
ask-deputy-nobody = 名冊裡找不到「{ $typed }」。請問代理人是誰？姓名或員工編號都可以。
ask-deputy-applicant = 代理人不能是自己，請問由誰代理？
ask-deputy-unnamed = 這張假單需要代理人，請問由誰代理？
ask-reason = 這種假需要填事由，請問是什麼原因？
ask-attachment = 這種假需要證明，請傳圖片或 PDF 給我。

request-done = 已送出，假單編號 { $number }
refused = 沒有送出成功
refused-clash = 這段時間你已經有假單：{ $request }。
refused-short = { $type }額度不足，只剩 { $left }。
refused-overlap = 這段時間你已經有假單。
refused-balance = 額度不足。
refused-unavailable = 目前連不上人事系統，請稍後再試。
refused-gone = 這張假單已經撤回或被駁回了。
refused-other = 人事系統沒有接受。
refused-elsewhere = 這件事我沒辦法透過 { $portal } 辦理，請直接到那裡操作。
refused-files = 我沒辦法把檔案送進 { $portal }。請移除附件，或直接到那裡申請。
unknown = 結果不明
unknown-why = 人事系統沒有明確回覆，可能已經辦好，也可能沒有。請說「我的假單」查看，或到人事系統確認。
unknown-draft = 草稿還在。再確認一次會重新查詢，不會重複送出。假單已經在的話，請說「取消」；確定不在的話，請說「取消」後重新申請。
unknown-edited = 沒有送出：修改前的那一張可能已經送達
unknown-edited-draft = 假單已經在的話，請說「取消」，撤回後再重新申請；確定不在的話，請說「取消」後重新申請。
warn-in-doubt = 先前這個時段的申請可能已經送達人事系統，請先查看你的假單。
kept = 草稿還在，可以告訴我要改哪裡，或說「取消」。
cancelled = 已取消，這張假單沒有送出。
hold = 還沒有送出，草稿先留著。可以告訴我要改哪裡，或說「繼續請假」、「取消」。
about-draft = 這張假單還沒有送出。現在可以修改，送出後也可以撤回。說「繼續請假」就能接著處理。
hold-change = 還沒有做任何變更。說「確認」可以再看一次，或說「取消」。
draft-open = 你有一張還沒送出的假單，說「繼續請假」可以接著處理。
no-draft = 目前沒有未送出的假單。

balances = 你的剩餘額度
no-basis = 系統裡沒有到職日，也沒有匯入的餘額，無法計算這種假。請人資先補上其中一項。
balances-on = 以 { $day }計算
explain = { $type }明細
explain-year = 期間：{ $first }至 { $last }
explain-imported = { $day }的結算餘額：{ $amount }
explain-carried = 上期遞延：{ $amount }
explain-brought = 往年結餘：{ $amount }
explain-granted = 本期給假：{ $amount }
explain-adjusted = 加班換休與調整：{ $amount }
explain-taken = 已休或已核准：{ $amount }
explain-held = 待簽核，先保留：{ $amount }
explain-paid-out = 已到期，列入折發工資：{ $amount }
explain-from-later-grant = 已排的假用到之後的給假：{ $amount }
explain-kept-for-later = 留給下一期已排的假：{ $amount }
explain-expiry = { $day }到期，未休完列入折發工資：{ $amount }
explain-next-grant = 下次給假在 { $day }：{ $amount }
charge-year = { $first }至 { $last }的額度
charge = 原有 { $now }，扣 { $taken }，送出後剩 { $after }
charge-short = 要扣 { $taken }，但只剩 { $now }
no-balance = 這種假不計額度
requests = { $count ->
        [0] 沒有符合的假單。
       *[other] 你有 { $count } 張假單，有效時數共 { $total }
    }
requests-cut = 這裡是最近的 { $count } 張，指定月份或假別可以看其他的。
status-submitted = 待簽核
status-withdrawn = 已撤回

withdraw-none = 找不到符合、可以撤回的假單。
withdraw-which = 請問要撤回哪一張？
withdraw-preview = 要撤回假單 { $number } 嗎？確定請回覆「確認撤回」
withdraw-done = 已撤回假單 { $number }，時數已退回
choice-withdraw = 確認撤回
attach-none = 找不到可以補附件的假單。如果現在請假，我會把這個檔案附上。
attach-no-file = 請把圖片或 PDF 傳給我，我再幫你補上。
attach-which = 請問這個檔案要補到哪一張假單？
attach-preview = 要把檔案補到假單 { $number } 嗎？確定請回覆「確認附上」
attach-done = 已把檔案補到假單 { $number }
choice-attach = 確認附上
choice-leave-it = 不用了
left-alone = 好的，假單維持原樣。

status-approved = 已核准
status-rejected = 已駁回
status-withdrawing = 銷假待簽核
approver-comment = 簽核意見：{ $comment }
withdraw-approved = 這張假單已核准，撤回也需要簽核。
withdraw-withdrawing = 你已經申請撤回，正在等待簽核。
withdraw-asked = 已申請撤回假單 { $number }，核准後會退回時數

ask-period-unit = { $type }的最小單位是{ $unit }，請問要請什麼時候？
unit-quarter_hour = 十五分鐘
unit-half_hour = 半小時
unit-hour = 一小時
unit-half_day = 半天
unit-day = 一天
field-start = 開始
field-end = 結束
draft-subject = 請假草稿
draft-resume = 查看
draft-cancel = 捨棄
ask-period-other-shift = 班表上 { $day }起排的不是這個班，請問要請哪一天或哪個時段？


for-another = 我只能處理你本人的假。同事的剩餘額度只有他的主管和人資可以查看，查詢時請用名冊上的姓名。
balances-of = { $name } 的剩餘額度
balance-not-yours = 你不能查看這位同事的剩餘額度，只有本人、他的主管和人資可以。
balance-whose = 請問要查哪一位？

ask-period-several-periods = 一張假單只能填一段連續的時間、一種假別，要先請哪一段？
ask-period-too-many = 一次最多送出 20 張假單，要先請哪幾天？
batch-preview = 請確認這 { $count } 張假單，會一起送出
batch-refused = 這幾張假單都沒有送出
which-part = 內容沒有變。請告訴我要改哪一張，例如「第二張改下午」。
tag-new = 新假單
field-before = 原本
change-preview = 請確認假單 { $number } 修改後的內容
change-what = 假單 { $number } 目前是這樣，請問要改成什麼？
change-which = 請問要修改哪一張？
change-unclear = 請問要把哪一張假單改成什麼？例如「把週三的假改到週四」。
change-none = 找不到符合、可以修改的假單。
change-submitted = 修改後原本的時數會立刻退回，並重新簽核。
change-approved = 這張假單已核准。修改後原本的核准不再有效，需要重新簽核。
change-done = 已修改並重新送簽：{ $number }
change-stale = 這張假單在你修改期間已有變動。請先查看你的假單，再重新修改。
change-elsewhere = 我沒辦法修改 { $portal } 裡的假單。請直接到那裡修改，或先撤回整張再重新申請。
ask-which-file = 請問要移除哪一個附件？
choice-remove-file = 移除附件 { $name } { $number }

overtime-requests = 你有 { $count } 張加班單，有效時數共 { $hours } 小時
overtime-hours = { $hours } 小時
field-overtime-type = 加班類別
field-overtime-number = 加班單編號
withdraw-preview-overtime = 要撤回加班單 { $number } 嗎？確定請回覆「確認撤回」
withdraw-done-overtime = 已撤回加班單 { $number }
withdraw-approved-overtime = 這張加班單已核准，撤回也需要簽核。
withdraw-asked-overtime = 已申請撤回加班單 { $number }，正在等待簽核

refused-taken = 已核准而且已經過去的假，要經過簽核才能退回。請在假單是已核准時申請撤回，或洽人資。

office-merged = 據點 { $office } 併入總公司，維持升級前的餘額
