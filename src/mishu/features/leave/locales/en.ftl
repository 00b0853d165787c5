ability = Leave: request it, check balances, list or withdraw your requests
examples =
    Annual leave next Wednesday afternoon
    How much annual leave do I have left?
    Show my leave requests
    Withdraw my last request

field-number = Request number
field-name = Name
field-employee = Employee id
field-department = Department
field-hired = Hire date
field-type = Type
field-period = Period
field-hours = Hours
field-reason = Reason
field-deputy = Deputy
field-attachments = Attachments
field-balance = Balance left
mark-changed = changed
mark-assumed = assumed
none = None
days = { $days } { $days ->
        [one] day
       *[other] days
    }
amount = { $hours } { $hours ->
        [one] hour
       *[other] hours
    } ({ days })
unverified = { $figure }, by a preset that HR has yet to confirm
balance-after = { $now }; { $after } after this request

preview = Please check your leave request
preview-changed = Updated. Please check your leave request
preview-footer = Reply "confirm" to submit it, or tell me what to change.
choice-confirm = Confirm
choice-cancel = Cancel
choice-morning = Morning
choice-afternoon = Afternoon
assumed-type = You named no type, so I took it to be sick leave.
assumed-date = You gave no date, so I assumed the one shown.
assumed-length = You gave no length, so I assumed the full entitlement.
look-again = Please look once more before I submit it.
records-changed = Your records changed after the preview, so nothing was submitted yet.
draft-replaced = This replaces your earlier draft. Say "undo" to get that back.
as-it-is = The draft stays as it is.
undone = I took back the last change.
unchanged = That is the period the draft already has.

warn-meeting = You would miss "{ $title }", { $time }.
warn-action = Your action "{ $task }" from "{ $meeting }" is due on { $day }.
warn-more-meetings = More meetings in this period: { $count }.
warn-past = This period starts in the past.
warn-unannounced = The holidays of { $year } have not been announced, so the hours may change.
warn-over-balance = This is more than is left: { $left }.
warn-over-limit = This is longer than the limit for one request: { $limit }.
warn-unusable-file = "{ $name }" was not attached, because it is not a picture or a PDF.

ask-type = What type of leave is it?
ask-type-not-offered = { $type } is not offered for that date. Which type should it be?
ask-type-unknown = There is no type of leave called "{ $typed }". Which type should it be?
ask-relative = I am sorry for your loss. The length of this leave depends on who has died. Who was it? If it is none of these, name another type of leave.
relative-parent = Parent
relative-spouse = Spouse
relative-child = Child
relative-grandparent = Grandparent
relative-parent_in_law = Spouse's parent
relative-sibling = Sibling
relative-great_grandparent = Great-grandparent
relative-grandparent_in_law = Spouse's grandparent
ask-pregnancy = I am sorry. The length of this leave depends on the length of the pregnancy. How far along were you?
pregnant-under = Under { $months } months pregnant
pregnant-from = At least { $months } months pregnant
warn-over-case = In your case this leave is { $limit }, and the request is longer.
assumed-minimum = That is the legal minimum. Your area may give more, so please check with HR.
ask-period-how-long = It starts on { $day }. For how long, or until which day?
ask-period-no-date = When is the leave? For example "tomorrow afternoon" or "Jan 5 to Jan 7".
ask-period-until-when = It repeats. Until which day?
ask-period-after-midnight = It is past midnight. Do you mean today, or { $day }?
ask-period-which-days = Which days exactly?
ask-period-which-half = The morning or the afternoon of { $day }?
ask-period-which-hours = From what time on { $day }?
ask-period-no-such-date = There is no such date or time. When is the leave?
ask-period-which-day-is-that = I don't know which day you mean. What is the date?
ask-period-weekday-conflict = That date and that weekday don't agree. Which day do you mean?
ask-period-backwards = That period ends before it starts. When is the leave?
ask-period-no-working-time = That leaves no working time to take off. When is the leave?
ask-period-too-long = One request can cover at most a year. When is the leave?
ask-period-too-far = { $day } is more than three years from now. When is the leave?
ask-deputy-several = "{ $typed }" fits more than one person. Who is your deputy?
ask-deputy-nobody = I can't find "{ $typed }" in the directory. Who is your deputy? A name or an employee id will do.
ask-deputy-applicant = You can't be your own deputy. Who will cover for you?
ask-deputy-unnamed = This request needs a deputy. Who will cover for you?
ask-reason = This type of leave needs a reason. What is it?
ask-attachment = This type of leave needs proof. Please send a picture or a PDF.

request-done = Submitted. Your request number is { $number }
refused = That was refused
refused-clash = You already have leave at that time: { $request }.
refused-short = Not enough is left of { $type }: { $left }.
refused-overlap = You already have leave at that time.
refused-balance = The balance is not enough.
refused-unavailable = The HR system can't be reached. Please try again later.
refused-gone = That request has been withdrawn or rejected already.
refused-other = The HR system did not accept it.
refused-elsewhere = I can't do that in { $portal }. Please do it there yourself.
refused-files = I can't send files to { $portal }. Remove the attachment, or file the request there yourself.
unknown = The outcome is unknown
unknown-why = The HR system gave no clear answer, so this may or may not have gone through. Say "show my leave requests", or look in the HR system.
unknown-draft = The draft is kept. Confirming it again checks again, and can't file it twice. If the request is there, say "cancel". If you are sure that it is not, say "cancel" and ask afresh.
unknown-edited = Not sent: the earlier version may have gone through
unknown-edited-draft = If the request is there, say "cancel", and withdraw it before you ask again. If you are sure that it is not, say "cancel" and ask afresh.
warn-in-doubt = An earlier request for this period may have reached the HR system. Check your requests first.
kept = The draft is kept. Tell me what to change, or say "cancel".
cancelled = The draft is dropped, and nothing was submitted.
hold = Nothing has been submitted, and the draft is kept. Tell me what to change, or say "resume" or "cancel".
about-draft = This draft has not been submitted. You can change it now, or withdraw it later. Say "resume" to go on.
hold-change = Nothing has been done yet. Say "confirm" to see it again, or "cancel".
draft-open = You have an unsent leave draft. Say "resume" to go on with it.
no-draft = You have no unsent leave draft.

balances = Your leave balance
no-basis = There is no hire date or balance on record, so this leave can't be counted. Ask HR to supply one.
balances-on = As of { $day }
explain = How { $type } is counted
explain-year = For { $first } to { $last }
explain-imported = On record at the end of { $day }: { $amount }
explain-carried = Carried over: { $amount }
explain-brought = From earlier years: { $amount }
explain-granted = Granted: { $amount }
explain-adjusted = Overtime and adjustments: { $amount }
explain-taken = Taken or approved: { $amount }
explain-held = Held until approval: { $amount }
explain-paid-out = Expired, and listed for pay-out: { $amount }
explain-from-later-grant = Booked against hours that come later: { $amount }
explain-kept-for-later = Needed for leave booked in a later year: { $amount }
explain-expiry = Use by { $day }, or it is listed for pay-out: { $amount }
explain-next-grant = Next grant, on { $day }: { $amount }
charge-year = Balance for { $first } to { $last }
charge = { $taken } of { $now }; { $after } after this request
charge-short = { $taken }, but only { $now } left
no-balance = No balance is kept for this type
requests = { $count ->
        [0] You have no such leave request.
       *[other] Your leave requests: { $count }, holding { $total }
    }
requests-cut = These are the latest { $count }. Name a month or a type to see others.
status-submitted = Awaiting approval
status-withdrawn = Withdrawn

withdraw-none = I found no submitted request like that to withdraw.
withdraw-which = Which request should I withdraw?
withdraw-preview = Withdraw { $number }? Reply "confirm" to do so
withdraw-done = { $number } is withdrawn, and its hours are given back
choice-withdraw = Yes, withdraw
attach-none = I found no request to add the file to. If you ask for leave now, I will attach it.
attach-no-file = Please send the picture or PDF, and I will add it.
attach-which = Which request is the file for?
attach-preview = Add the file to { $number }? Reply "confirm" to do so
attach-done = The file is added to { $number }
choice-attach = Yes, attach
choice-leave-it = Never mind
left-alone = All right, the request stays as it is.

status-approved = Approved
status-rejected = Rejected
status-withdrawing = Withdrawal awaiting approval
approver-comment = The approver says: { $comment }
withdraw-approved = This leave is approved, so withdrawing it needs approval too.
withdraw-withdrawing = You have asked to withdraw it already, and that awaits approval.
withdraw-asked = Your withdrawal of { $number } awaits approval. The hours come back once it is approved

ask-period-unit = { $type } is taken in { $unit }. When is the leave?
unit-quarter_hour = quarters of an hour
unit-half_hour = half hours
unit-hour = whole hours
unit-half_day = half days
unit-day = whole days
field-start = From
field-end = To
draft-subject = Leave draft
draft-resume = Show
draft-cancel = Discard
ask-period-other-shift = That is not the shift that the roster has from { $day }. Which day or hours do you mean?


for-another = I can only file and show your own leave. A colleague's balance is for their manager and HR, who can ask by the name in the directory.
balances-of = Balances of { $name }
balance-not-yours = You may not see this colleague's balance. Only they, their manager and HR can.
balance-whose = Whose balance do you mean?

ask-period-several-periods = A request covers one unbroken period of one type. Which one shall I file first?
ask-period-too-many = I can submit up to 20 requests at once. Which days shall I file first?
batch-preview = Please check these { $count } requests, which are submitted together
batch-refused = None of the requests was submitted
which-part = Nothing changed. Tell me which request you mean, such as "change the second one to the afternoon".
tag-new = New request
field-before = Before
change-preview = Please check the change to request { $number }
change-what = This is request { $number } now. What should change?
change-which = Which request do you want to change?
change-unclear = Which request should change, and to what? For example, "move Wednesday's leave to Thursday".
change-none = I found no such request that can be changed.
change-submitted = The old hours are given back at once, and the request goes for approval again.
change-approved = This request is approved. Changing it ends that approval, and it has to be approved again.
change-done = Changed and sent for approval: { $number }
change-stale = The request was changed, withdrawn or rejected meanwhile. Look at your requests, then try again.
change-elsewhere = I can't change a request in { $portal }. Change it there, or withdraw all of it and file it again.
ask-which-file = Which attachment should I remove?
choice-remove-file = Remove the attachment { $name } { $number }

overtime-requests = Overtime requests: { $count }. Hours that stand: { $hours }
overtime-hours = { $hours } { $hours ->
        [one] hour
       *[other] hours
    }
field-overtime-type = Overtime
field-overtime-number = Overtime number
withdraw-preview-overtime = Withdraw the overtime { $number }? Reply "confirm" to do so
withdraw-done-overtime = The overtime { $number } is withdrawn
withdraw-approved-overtime = This overtime is approved, so withdrawing it needs approval too.
withdraw-asked-overtime = Your withdrawal of the overtime { $number } awaits approval

refused-taken = Approved leave of past days is given back only with approval. Ask to withdraw the request while it is approved, or ask HR.

office-merged = Keeps the balance from before the upgrade, when office { $office } joined the main office
