notice-reminder = 提醒：{ $text }
notice-alarm = 你设的提醒时间到了
notice-morning = 你今天的事
