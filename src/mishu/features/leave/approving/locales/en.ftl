ability = Approvals: see the leave that waits for you, and approve or reject it
examples = What's waiting for my approval?

field-comment = Your comment
approve = Approve
reject = Reject
confirm-approve = Yes, approve
confirm-reject = Yes, reject
cancel = Cancel
form-leave = request
form-overtime = overtime request
form-mixed = request

waiting = { $count ->
        [0] Nothing is waiting for your approval.
        [one] 1 { $form } is waiting for you
       *[other] { $count } { $form }s are waiting for you
    }
waits = The { $form } { $number } is waiting for you
how = { $count ->
        [0] To see your own requests, say "show my leave requests".
        [one] Say "approve", or "reject because…".
       *[other] Say "approve 1", "reject 2 because…" or "approve all".
    }
cut = These are only the oldest { $count }.
none-such = No such request is waiting for your approval.
not-your-own = Nobody approves their own leave.
unclear = I am not sure which to approve or reject, so I have done neither. Which do you mean?
one-at-a-time = Please approve and reject in separate messages.

approve-which = Which request do you want to approve?
reject-which = Which request do you want to reject?
approve-preview = { $count ->
        [one] Approve this { $form }?
       *[other] Approve these { $count } { $form }s?
    }
reject-preview = { $count ->
        [one] Reject this { $form }?
       *[other] Reject these { $count } { $form }s?
    }
approve-footer = Reply "confirm" to approve, or add a comment with "comment: …".
reject-footer = Reply "confirm" to reject, or give a reason with "reason: …".
approve-withdrawal = { $number } is a withdrawal of approved leave. Approving it gives the hours back.
reject-withdrawal = { $number } is a withdrawal of approved leave. If you reject it, the leave stands.
approve-withdrawal-overtime = { $number } is a withdrawal of approved overtime. If you approve it, the hours no longer count.
reject-withdrawal-overtime = { $number } is a withdrawal of approved overtime. If you reject it, the overtime stands.
needs-second = After you, { $number } goes to a second approver.

hold = Nothing has been decided yet. Say "confirm" to see it again, or "cancel".
dropped = All right, nothing was decided.
changed = Something was withdrawn or decided after the preview, so nothing was done.
missed = { $number } was withdrawn or decided meanwhile, and is left as it is.
approve-done = You approved { $numbers }
reject-done = You rejected { $numbers }
now-submitted = { $number } now waits for a second approver.
now-withdrawn = { $number } is withdrawn, and its hours are given back.
now-withdrawn-overtime = { $number } is withdrawn, and its hours no longer count.
now-approved = { $number } stays approved for { $period }.
now-withdrawing = { $number } has a withdrawal that waits for approval.
now-rejected = { $number } has been rejected.
left = { $count ->
        [0] Nothing else is waiting for you.
       *[other] Still waiting for you: { $count }.
    }
