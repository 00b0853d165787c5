notice-reminder = Reminder: { $text }
notice-alarm = This is the reminder that you set
notice-morning = Your day
