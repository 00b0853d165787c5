ability = Reminders: set, list, change and cancel them
examples =
    Remind me tomorrow at 9 to hand in the report
    Make it 10am
    What reminders do I have?
    Cancel the report reminder

set = I'll remind you.
changed = The reminder is changed.
where = It will come to your notices, and to any chat account that you have linked.
field-at = When
field-repeats = Repeats
field-text = About
every-day = Every day
every-workday = Every working day
every-week = Every week
every-month = Every month
no-text = (no text)
listed = { $count ->
        [0] You have no reminders.
        [one] You have one reminder:
       *[other] You have { $count } reminders:
    }
none-then = You have no reminder for that time.
listed-hint = To drop one, say “Cancel the first one”.
cancelled = { $count ->
        [one] The reminder is cancelled.
       *[other] { $count } reminders are cancelled.
    }
given-up = All right, nothing has changed.
only-wondered = I have changed nothing. A reminder is set, changed or cancelled as soon as you tell me to, and "undo" takes that back.
undo-hint = Say "undo" if that was a mistake.
restored = { $count ->
        [one] The reminder is back as it was.
       *[other] { $count } reminders are back.
    }
ask-if-all = Shall I cancel all { $count } of these reminders?
choice-cancel-all = Cancel them all
choice-keep = Keep them
only-you = I can show and set only your own reminders. You could say “Remind me tomorrow at 9 to ask them”.
too-many = You have { $limit } reminders, which is the limit. Please cancel one first.

ask-when = When shall I remind you?
ask-clock = At what time on { $day } shall I remind you?
ask-day = On which day, and at what time, shall I remind you?
ask-text = What shall I remind you of on { $at }?
choice-no-text = Nothing, just tell me when it's time
is-past = { $at } has passed. When shall I remind you?
which-meeting = Before which meeting?
no-meeting = I can't find a coming meeting of yours then. When shall I remind you?
which-to-cancel = Which reminder shall I cancel?
which-to-change = Which reminder shall I change?
no-match = None of your reminders fits that. { $question }
