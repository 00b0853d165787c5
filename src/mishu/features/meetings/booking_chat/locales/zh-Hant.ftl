ability = 訂會議室：預約、改期或取消會議，查空的會議室和大家都有空的時間
examples =
    明天下午兩點訂一間會議室
    明天十點哪間會議室有空？
    我下週三什麼時候有空？

field-title = 主題
field-period = 時間
field-room = 會議室
field-attendees = 與會者
field-privacy = 公開範圍
field-was = 原訂
field-start = 開始
field-end = 結束
field-invite = 加入與會者
mark-changed = 已修改
mark-assumed = 預設
none = 無
private = 不公開
you = 你
room-seats = { $room }（{ $seats } 人）

preview-book = 請確認預約內容
preview-move = 請確認這場會議的變更
preview-cancel = 要取消這場會議嗎？
footer-book = 沒問題請回覆「確認預約」，或告訴我要改哪裡。
footer-move = 沒問題請回覆「確認變更」，或告訴我還要改哪裡。
footer-cancel = 要取消請回覆「確認取消」；回覆「保留會議」則維持不變。
confirm-book = 確認預約
confirm-move = 確認變更
confirm-cancel = 確認取消
discard-book = 取消
discard-move = 維持原樣
discard-cancel = 保留會議
done-book = 已預約
done-move = 會議已變更
done-cancel = 會議已取消
discarded-book = 好的，沒有預約。
discarded-move = 好的，會議維持原樣。
discarded-cancel = 好的，會議維持原樣，沒有取消。
hold-book = 還沒有預約。可以告訴我要改哪裡，或等確定了再說「繼續預約」。
hold-move = 會議還沒有變更。可以告訴我要改哪裡，或等確定了再說「繼續預約」。
hold-cancel = 會議還沒有取消。等確定了再說「繼續取消會議」。
refused = 沒有完成
not-yet = 預覽之後情況有變，所以還沒有送出。
undone = 已復原上一次修改。
unclear = 還沒有送出。請問要改哪裡？
draft-replaced = 這筆取代了先前還沒確認的預約，說「復原」可以找回。
no-draft = 目前沒有等你確認的預約。
left-alone = 我沒有預約、更改或取消任何會議。需要的話直接告訴我，我會先給你確認。
draft-open = 你有一場會議還沒確認，說「繼續預約」可以接著處理。
subject-book = 預約
subject-move = 變更會議
subject-cancel = 取消會議
draft-resume = 繼續
draft-discard = 捨棄
unreachable = 目前連不上會議預約系統，請稍後再試。

ask-time = 要訂哪一天、幾點？例如「明天下午兩點到三點」。
ask-clock = { $day }幾點開始？
ask-which-time = 一次只能訂一個時段，要哪一個？
ask-no-such-date = 我看不出是哪一天。請問是哪一天、幾點？
ask-backwards = 這樣結束時間會早於開始時間。請問從幾點到幾點？
ask-past = 那個時間已經過了，要改成什麼時候？
ask-too-long = 一次最多預約 { $days } 天。請問從什麼時候到什麼時候？
ask-new-time = 要改到什麼時間，或換到哪一間？
ask-shorter-title = 主題最多 { $limit } 個字，要寫什麼？
ask-who = 「{ $name }」是哪一位？
ask-stranger = 通訊錄裡找不到「{ $name }」，請問是哪一位？
ask-room = 這幾間有空，要哪一間？也可以改別的時間。
ask-rooms-when = 要查幾點的會議室？例如「明天下午兩點」。
ask-which-move = 要改哪一場？
ask-which-cancel = 要取消哪一場？
ask-not-found = 找不到完全符合的會議，是下面這些嗎？
no-meeting = 找不到這場會議，你目前也沒有發起其他還沒開的會議。
no-room = 那個時段沒有其他空的會議室，請換個時間。
meeting-gone = 這場會議已經不存在了。
meeting-changed = 這場會議剛剛有變動。

room-taken = { $room }在 { $period } 已經有人預約。
room-free = { $room }在 { $period } 有空。
room-unknown = 沒有叫「{ $room }」的會議室。
room-too-small = { $period } 沒有坐得下 { $seats } 人的空會議室。
free-rooms = { $count ->
        [0] { $period } 沒有空的會議室。
       *[other] { $period } 有 { $count } 間會議室有空
    }
more-rooms = 另外還有 { $count } 間，可以告訴我人數來縮小範圍。
free-time = { $who }在 { $period } 有空的時間
no-free-time = { $who }在 { $period } 沒有可以排會議的上班時間。
book-room = 訂{ $room } { $time }
book-time = 訂 { $time }

warn-away = { $names }那時請假。
warn-busy = { $names }那時另有行程。
warn-off_duty = 那時不是{ $names }的上班時間。
warn-own-away = 你那時請假。
warn-own-busy = 你那時有另一場會議。
warn-own-off_duty = 那時不是你的上班時間。
warn-seats = { $room }只能坐 { $seats } 人，這場有 { $people } 人。
warn-length = 你說的是 { $minutes } 分鐘，和起訖時間不一致。
warn-outside-leave = 請假紀錄在公司的人資系統裡，這裡沒有算進去。
warn-outside-private = 預約系統裡可能還有我看不到的不公開預約。
