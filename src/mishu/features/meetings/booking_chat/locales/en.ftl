ability = Booking: book, move or cancel a meeting, and find a free room or a time that suits everyone
examples =
    Book a room tomorrow at 2pm
    Which rooms are free tomorrow at 10am?
    When am I free next Wednesday?

field-title = Topic
field-period = Time
field-room = Room
field-attendees = With
field-privacy = Visibility
field-was = Was
field-start = Start
field-end = End
field-invite = Add an attendee
mark-changed = changed
mark-assumed = assumed
none = None
private = Private
you = you
room-seats = { $room } ({ $seats } seats)

preview-book = Please check the booking
preview-move = Please check the change to this meeting
preview-cancel = Cancel this meeting?
footer-book = Reply "Confirm" to book it, or tell me what to change.
footer-move = Reply "Confirm" to change it, or tell me what else to change.
footer-cancel = Reply "Confirm" to cancel the meeting, or "Keep it" to leave it as it is.
confirm-book = Confirm
confirm-move = Confirm
confirm-cancel = Confirm
discard-book = Cancel
discard-move = Keep it as it is
discard-cancel = Keep it
done-book = Booked
done-move = The meeting is changed
done-cancel = The meeting is cancelled
discarded-book = Nothing was booked.
discarded-move = The meeting stays as it was.
discarded-cancel = The meeting stays as it was, and is not cancelled.
hold-book = It is not booked yet. Tell me what to change, or say "continue booking" when you are ready.
hold-move = The meeting is not changed yet. Tell me what to change, or say "continue booking" when you are ready.
hold-cancel = The meeting is not cancelled yet. Say "continue booking" when you are ready.
refused = It could not be done
not-yet = Things changed after the preview, so nothing has been done yet.
undone = The last change is undone.
unclear = Nothing has been done yet. What shall I change?
draft-replaced = This replaces the booking that you had not confirmed. Say "undo" to get that back.
no-draft = You have no booking that waits to be confirmed.
left-alone = I have booked, moved and cancelled nothing. When you ask me to, I show a preview first.
draft-open = You have a meeting that is not confirmed yet. Say "continue booking" to go on.
subject-book = Booking
subject-move = Change to a meeting
subject-cancel = Cancelling a meeting
draft-resume = Continue
draft-discard = Discard
unreachable = The booking system can't be reached. Please try again later.

ask-time = On which day and at what time? For example, "tomorrow 2pm to 3pm".
ask-clock = At what time on { $day }?
ask-which-time = I can book one time at once. Which shall it be?
ask-no-such-date = I can't tell which day that is. On which day and at what time?
ask-backwards = That would end before it starts. From when to when is it?
ask-past = That time has passed. When shall it be?
ask-too-long = A booking can last { $days } days at most. From when to when is it?
ask-new-time = To what time or room shall I move it?
ask-shorter-title = A topic can have { $limit } characters at most. What shall I call it?
ask-who = Which { $name } do you mean?
ask-stranger = I can't find { $name } in the directory. Who do you mean?
ask-room = Which of these free rooms would you like? You can also name another time.
ask-rooms-when = For what time do you need a room? For example, "tomorrow at 2pm".
ask-which-move = Which meeting shall I change?
ask-which-cancel = Which meeting shall I cancel?
ask-not-found = I found no meeting just like that. Do you mean one of these?
no-meeting = I found no such meeting, and you have organised none that is still to come.
no-room = No other room is free then. Please name another time.
meeting-gone = That meeting is no longer there.
meeting-changed = The meeting was changed meanwhile.

room-taken = { $room } is taken for some or all of { $period }.
room-free = { $room } is free on { $period }.
room-unknown = There is no room called “{ $room }”.
room-too-small = No room with { $seats } seats is free on { $period }.
free-rooms = { $count ->
        [0] No room is free on { $period }.
        [one] 1 room is free on { $period }
       *[other] { $count } rooms are free on { $period }
    }
more-rooms = There are { $count } more. Say how many people you are to narrow it down.
free-time = Free time for { $who }, { $period }
no-free-time = No free working time for { $who }, { $period }.
book-room = Book { $room } { $time }
book-time = Book { $time }

warn-away = On leave then: { $names }.
warn-busy = Busy then: { $names }.
warn-off_duty = Outside their working hours: { $names }.
warn-own-away = You are on leave then.
warn-own-busy = You have another meeting then.
warn-own-off_duty = It is outside your working hours.
warn-seats = { $room } has { $seats } seats, and you are { $people }.
warn-length = You said { $minutes } minutes, which is not what these times come to.
warn-outside-leave = Leave is kept in the company's HR system, and is not counted here.
warn-outside-private = The booking system may also hold private bookings that I can't see.
