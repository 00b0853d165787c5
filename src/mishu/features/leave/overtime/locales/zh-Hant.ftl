ability = 加班：申報加班，換補休或領加班費
examples =
    昨天加班六點到九點，換補休
preview = 請確認加班內容
preview-footer = 沒問題請回覆「確認送出」，或告訴我要改哪裡。
choice-confirm = 確認送出
choice-cancel = 取消
choice-time_off = 換補休
choice-pay = 領加班費
ask-when = 請問加班是從幾點到幾點？例如「昨天晚上六點到九點」。
ask-several = 一張加班單只能填一段連續的時間，請問先填哪一天、幾點到幾點？
ask-no-such-date = 我不確定是哪一天。請問加班是哪一天、幾點到幾點？
ask-too-far = 那一天距離現在超過一年，請問加班是哪一天？
ask-working-hours = 這樣沒有可以計算的加班：必須在上班時間以外，一次最長 24 小時。請問是幾點到幾點？
ask-paid-as = { $period } 的加班要換補休，還是領加班費？
warn-working-hours = 其中的上班時間不算加班，已經扣除。
warn-length = 你說的是 { $hours } 小時，和起訖時間算出來的不同。有休息的話請告訴我，例如「休息一小時」。
done = 已送出加班單 { $number }
once-approved-time_off = 核准後會加進你的補休。
once-approved-pay = 核准後會列入薪資資料。
refused = 沒有送出成功
cancelled = 已取消，這張加班單沒有送出。
hold = 加班單還沒有送出。可以告訴我要改哪裡，或說「取消」。
draft-open = 你有一張還沒送出的加班單，說「繼續加班單」可以接著處理。
for-another = 我只能申報你本人的加班。
elsewhere = 我沒辦法透過 { $portal } 申報加班，請直接到那裡申請。

already-sent = 已送出的加班單不能修改。請說「撤回剛剛的加班」，再重新申報。
