notice-reminder = 提醒：{ $text }
notice-alarm = 你設的提醒時間到了
notice-morning = 你今天的事
