stranger = 這個 { $platform } 帳號還沒有綁定。請到 Mishu 網頁的「我的帳號」或向管理員取得綁定碼，再私訊傳給我。
bad-code = 這個綁定碼不正確、已用過或已過期。請到 Mishu 網頁的「我的帳號」或向管理員重新取得。
code-in-group = 綁定碼只能私訊使用，貼到群組就會失效。請重新取得一個，再私訊傳給我。
linked = 已綁定為{ $name }。直接告訴我你需要什麼，或輸入 /help 看說明。
still-linked = 這個綁定碼不正確、已用過或已過期。這個帳號仍綁定為{ $name }。

sent-privately = 已私訊回覆你。
cannot-write = 這個回覆只能給你看，但我無法私訊你。請先開啟與我的私訊，再到那裡問我。
quota-spent = 這個回覆只能給你看，但公司本月的 { $platform } 訊息額度已用完。請私訊問我，私訊的回覆不佔額度。
missed = 公司本月的 { $platform } 訊息額度已用完，有給你的訊息沒能送出。請到 Mishu 網頁查看，或再問我一次。

button-stranger = 請先私訊我，綁定你的帳號。
button-not-yours = 這個按鈕是給別人的。
button-expired = 這個按鈕已過期，請再問一次。

heard = 我聽到：「{ $text }」
nothing-heard = 這段語音裡沒有聽到說話聲，請再試一次，或改用文字。
cannot-listen = 這段語音無法轉成文字，請改用文字。
too-many-files = 一則訊息最多只能附 { $limit } 個檔案。
too-large = { $name } 超過 { $limit } MB 的上限。
too-large-here = { $platform } 只讓機器人下載 { $limit } MB 以內的檔案，{ $name } 超過了。請改從 Mishu 網頁上傳，或傳小一點的檔案。
not-fetched = 無法從 { $platform } 取得 { $name }，請再傳一次。
file-not-sent = 這個檔案無法在 { $platform } 傳送，請到 Mishu 網頁再匯出一次。

channel-id = 這個頻道的代號是 { $id }

menu-help = 我能做什麼
menu-status = 目前的對話狀態
menu-clear = 清除這段對話的紀錄
