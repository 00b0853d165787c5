guide = Sorry, I didn't catch what you need. You could try one of these:
greeted = Hello, I'm { $name }! What can I do for you? For example:
thanked = You're welcome! Anything else? For example:
no-source = I have no source that answers that. Send /help to see what I can do.
unusable-file = I can't use that file. A picture or a PDF can be attached to a leave request, and a recording or a transcript becomes minutes.
nothing-to-confirm = Nothing is waiting for your confirmation.
nothing-to-cancel = There is no draft to cancel. To take back a submitted request, say "withdraw my leave".
nothing-to-undo = There is nothing to undo.
already-answered = That message has been answered already.
already-begun = I have acted on this message already, but its reply was cut off. I have not done it again: please check the result.
timed-out = This is a new session, after { $minutes } minutes without a message.

unsupported = Sorry, that is something I can't do. I can help with things like these:
quoted = "{ $words }"
unused = I did not use these words: { $words }
second-request = One thing at a time: I have not done "{ $words }" yet.
second-unsupported = I can't do this part: "{ $words }".
which-request = Which of these do you need?
which-role = What does "{ $words }" stand for?
something-else = Something else
role-drop = What to leave out
role-either = One of several that would do
role-story = Just background
role-back = When I'm back at work
role-leave_at = When I leave work
role-deputy = Who covers for me
role-organiser = Who organised the meeting
role-other = Just a side note
role-lift = A condition to remove

help = Here is what I can do. I submit nothing until you have seen and confirmed it.
help-commands =
    Say "undo" to take back a change.
    /status: this session, and the questions left today
    /report: show the administrators your last message, if I misunderstood it
    /review: a request that your agent has prepared
    /export: your history, as a file
    /clear: erase this conversation's history (/clear all: everywhere)
    /new NAME: start another conversation
    /list, /list TAG: your conversations
    /switch NUMBER, /delete NUMBER: go to one, or delete it
    /rename NAME, /tag TAG, /untag TAG: label this one
unknown-command = I don't know that command.

status-name = Conversation
status-session = Session
status-messages = Messages
status-state = State
status-active = Active until { $until }
status-timed-out = The last session timed out on { $at }. This new one is active until { $until }
status-questions = Questions left today
status-unlimited = No limit
status-resets = Resets
quota-per_person = You have used up today's questions.
quota-overall = The company has used up today's questions.
quota-resets = You can ask again from { $at }. Leave and meeting search still work.

counted-messages = { $count ->
        [one] 1 message
       *[other] { $count } messages
    }
cleared = Erased { counted-messages } with the replies, filters and topic.
erased-copy-pending = A copy is still on the server's disk while a long job, such as a backup, is running. It is wiped as soon as that ends.
cleared-not-elsewhere = Your other conversations are untouched. /clear all erases those too.
exported = Here is your history: { counted-messages }, with the replies.
export-file = File
nothing-to-export = You have no history to export.

threads = Your conversations
threads-none-tagged = No conversation has the tag "{ $tag }".
threads-hint = /switch NUMBER goes to one, and /new starts another.
thread-started = Started a new conversation.
thread-switched = You are now in this conversation:
thread-renamed = Renamed.
thread-tagged = Tags updated.
thread-deleted = Deleted conversation { $number } and its { counted-messages }. You are now in:
thread-current = Current
thread-unnamed = Untitled
thread-empty = No messages yet

reported = The administrators can now see this message and your name:
reported-quotes = They also see what I quoted, if they may read its source.
report-offer = Sorry about that. Shall I show the administrators this question, with your name?
report-wrong = Report as wrong
report-unanswered = Report as unanswered
reported-hint = To add what you meant, send /report with it.

cannot-report = There is no message of yours to report.
cannot-clear = Nothing was erased. Send /clear for this conversation, or /clear all for all of them.
cannot-export = Send /export for a text file, or /export json.
cannot-too_many = You can keep at most { $limit } conversations here. See /list, and /delete one first.
cannot-no_name = Add the new name, as in /rename Budget review.
cannot-bad_name = A name can have at most { $length } characters, and can't be just a number.
cannot-name_taken = Conversation { $number } already has that name. Choose another, or send /switch { $number }.
cannot-no_conversation = Add a number or a name from /list, as in /{ $command } 2.
cannot-no_such_conversation = There is no conversation "{ $name }". /list shows yours.
cannot-has_draft = Conversation { $number } has an unsent draft. Submit or cancel it there first.
cannot-no_tag = Add one or more tags, as in /{ $command } budget urgent.
cannot-no_such_tag = This conversation has no tag "{ $tag }". Nothing was changed.
cannot-tag_limit = A conversation can have { $most } tags of at most { $length } characters. Nothing was changed.

choice-review = Review the agent's request
person-confirms = { $name } has been told, and must confirm it in the web app or their own chat, where /review shows it.
agent-cannot-confirm = Nothing was submitted: an agent can't confirm a request.
prepared-by-agent = An agent prepared this for you on { $at }. It has not been submitted.
own-draft-kept = Your own draft is kept: /switch { $number } goes back to it.
more-prepared = Other requests that wait for you: { $count }. When you have settled this one, send /review.
cannot-review = No request from an agent is waiting. It may have been opened in another chat, or cancelled.

error-person_only = An agent can't do that, so nothing was changed. The person can do it in the web app or their own chat.
error-unknown_user = "{ $user }" is not in the staff directory. Check the id, or ask an administrator to import it.
error-deactivated = Your account has been deactivated. If that is a mistake, ask HR.
error-empty = The message is empty. Type what you need, or send /help.
error-too_long = The message has { $length } characters, and the limit is { NUMBER($limit, useGrouping: 0) }. Please shorten it. Nothing was changed.
error-too_many_attachments = A message can carry at most { $limit } files. Nothing was changed.
error-attachment_missing = I can't find or read the file "{ $name }". Nothing was changed.
error-attachment_empty = The file "{ $name }" is empty. Nothing was changed.
error-attachment_too_large = The file "{ $name }" is over the limit of { $limit } MB. Nothing was changed.
error-conversation_gone = That conversation has been deleted, so your message was not taken. Nothing was changed.
error-set_up = An administrator needs to fix a setting: { $detail }
error-busy = Too many of your messages arrived at once. Please send that again.
error-unavailable = I can't reach my records just now. Please send that again in a moment; nothing will be submitted twice.
error-failed = Something went wrong with that message, and it has been logged. Nothing was changed.
control-gone = That no longer applies, so nothing was changed. Please say what you need.
