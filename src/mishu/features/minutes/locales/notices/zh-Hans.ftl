notice-minutes_ready = “{ $title }”的会议纪要已完成
notice-minutes_shared = { $name } 把“{ $title }”的会议记录分享给你
notice-actions_assigned = “{ $title }”有你负责的待办
notice-actions_due = 你在“{ $title }”的待办快到期了
action-due-on = { $task }，期限 { $day }
