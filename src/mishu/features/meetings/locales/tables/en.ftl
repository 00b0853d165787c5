examples-private = private or public (不公開, 公開)
examples-cancelled = cancelled or confirmed (已取消, 正常)
advice-private = who may see a meeting: head it private (不公開), with yes or no in its cells
advice-cancelled = whether a meeting is cancelled: head it cancelled (已取消), with yes or no in its cells
unknown-room = is no known room: correct it, or add the room with `mishu import rooms`
unknown-room-page = is no known room: correct it, or import the rooms first
no-clock = has no time of day: write it like 2026-12-30 14:00
before-start = is before the start, { $start }: correct one of them
bad-event = event { $number }, { $title } (UID { $uid }) { $problem }
too-many-meetings = { $path } holds more than the limit of { $limit } meetings: split it.
repeats-imported = Repeating meetings were imported from { $first } until { $last }.
kept-private =
    Kept { $count } { $count ->
        [one] meeting
       *[other] meetings
    } private: only CLASS:PUBLIC makes one public again.
private-meeting = a private one
dated-meeting = { $title } ({ $day })
and-others = { $names } and others
removed-meetings =
    Removed { $count } { $count ->
        [one] meeting
       *[other] meetings
    } that the calendar no longer has: { $names }.
left-out-participants =
    Left out { $count } { $count ->
        [one] participant
       *[other] participants
    } whose email is not in the directory.
shortened-locations =
    Shortened { $count } { $count ->
        [one] location
       *[other] locations
    } to { $limit } characters.
shared-email = names { $email }, which { $people } share: give each their own
bad-property = has the { $name } { $value }, which { $problem }
unreadable-times = has times that cannot be read, { $cause }: correct them
unknown-calendar-zone = is under the unknown X-WR-TIMEZONE { $zone }: use a name such as Asia/Taipei
not-a-calendar = { $path } is not an iCalendar file, which starts with BEGIN:VCALENDAR: export it again.
damaged-calendar = { $path } is damaged, { $cause }: export it again.
calendar-cut-short = { $path } is cut short: export it again.
no-events = { $path } holds no events: export it again.
broken-property = has a broken { $name }, { $cause }: correct it
calendar-line = line
no-start = has no DTSTART: give it a start
unknown-zone = has the unknown zone { $zone }: use a name such as Asia/Taipei
unreal-year = starts in the year { $year }: correct DTSTART
ends-before-start = ends before it starts: correct DTSTART or DTEND
unknown-rule-part = has { $part } in its RRULE, which Mishu cannot follow: correct the rule
no-frequency = has no FREQ in its RRULE: say how often it repeats
repeats-too-often = repeats too often for a meeting: make its RRULE daily or rarer
kept-bookings = Meetings left as they are, since they were booked or changed in Mishu: { $count }.
lunar-repeat = repeats by the lunar calendar (RSCALE { $scale }), which Mishu cannot follow: enter its dates one by one
other-calendar-repeat = repeats by the { $scale } calendar, and Mishu follows only the Gregorian: enter its dates one by one
