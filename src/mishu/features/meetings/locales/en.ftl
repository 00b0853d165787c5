ability = Meetings: search by time, topic, room, people or status, then narrow it down
examples =
    What meetings do I have this week?
    What about next week?
    Only the ones I booked
    Find budget meetings last month

found = { $count ->
        [0] No meeting matches.
        [one] Found 1 meeting
       *[other] Found { $count } meetings
    }
no-more = There are no more. Matches in all: { $count }.
page = These are { $first } to { $last }.
more-hint = Say "more" for the next page.
search-failed = The booking system can't be reached, so no search was made. Please try again later.
search-refused = The booking system refused the search.
choice-more = More
or = or
none-of = not
too-many = That condition can be applied to at most { NUMBER($limit, useGrouping: 0) } meetings. Please add a time, such as "this month".
organizer = organised by { $name }
private = Private

filter-scope = Whose
filter-time = Time
filter-title = Topic
filter-room = Room
filter-organisers = Organiser
filter-attendees = With
filter-statuses = Status
filter-approvals = Approval
scope-booked = Booked by me
scope-own = Mine

NOT_STARTED = Not started
UNDERWAY = In progress
FINISHED = Finished
CANCELED = Cancelled
TO_BE_AUDIT = Pending approval
PASSED = Approved
REJECTED = Rejected
WITHDRAWN = Withdrawn
NOT_NEED_AUDIT = No approval needed
untitled = (no title)
has-minutes = Has minutes
ask-which = Which meeting do you mean?
