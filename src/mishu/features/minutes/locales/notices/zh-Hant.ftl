notice-minutes_ready = 「{ $title }」的會議紀錄已完成
notice-minutes_shared = { $name } 把「{ $title }」的會議記錄分享給你
notice-actions_assigned = 「{ $title }」有你負責的待辦
notice-actions_due = 你在「{ $title }」的待辦快到期了
action-due-on = { $task }，期限 { $day }
