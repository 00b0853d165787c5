ability = Your day: meetings, actions due, approvals, who is away and reminders, also as a morning message
examples =
    What does my day look like?
    What about tomorrow?
    Send me my day every morning at 8:30
    Stop the morning message

agenda = Your { $days }:
agenda-empty = You have nothing on { $days }: no meetings, actions due, approvals or reminders.
nothing = No meetings, actions due, approvals or reminders.
day-off = That is a day off for you.
only-own = I can show only your own day, and send it only to you. For a colleague's meetings, name them: "What meetings does Ken have tomorrow?"
which-to-cancel = What shall I cancel? Name it, as in "cancel the weekly meeting" or "cancel the report reminder".
part-morning = { $day }, morning
part-afternoon = { $day }, afternoon
part-evening = { $day }, evening
more = And { $count } more.
due = Due { $day }
kind-own_leave = Your leave
kind-meeting = Meeting
kind-unavailable = Meeting
kind-overdue = Overdue
kind-action = Action
kind-approval = To approve
kind-away = Away
kind-reminder = Reminder
meetings-unavailable = The booking system did not answer, so your meetings are missing here.

morning-on = The morning message is on. On your working days, I'll send you your day when your work starts.
morning-at = The morning message is on. On your working days, I'll send you your day at { $clock }.
morning-off = The morning message is off.
morning-on-hint = Tell me another time, or say “Stop the morning message”.
morning-off-hint = To get it, say “Turn on the morning message”.
