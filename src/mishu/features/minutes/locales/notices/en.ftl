notice-minutes_ready = The minutes of "{ $title }" are ready
notice-minutes_shared = { $name } shared the minutes of "{ $title }" with you
notice-actions_assigned = You have actions from "{ $title }"
notice-actions_due = Your actions from "{ $title }" are due soon
action-due-on = { $task } (due { $day })
