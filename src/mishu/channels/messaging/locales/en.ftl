stranger = I don't know this { $platform } account yet. Get a link code under "My account" in Mishu's web app, or from your administrator, and send it to me in a direct chat.
bad-code = That link code is wrong, used or out of date. Get a new one under "My account" in Mishu's web app, or from your administrator.
code-in-group = A link code works only in a direct chat, and one that a group has seen no longer works. Get a new one and send it to me alone.
linked = This account is now linked to { $name }. Tell me what you need, or send /help.
still-linked = That link code is wrong, used or out of date. This account is still linked to { $name }.

sent-privately = I've answered you in a direct message.
cannot-write = My answer is for you alone, but I can't message you. Open a direct chat with me and ask there.
quota-spent = My answer is for you alone, but the company has used up this month's { $platform } messages. Ask me in a direct chat, where replies are free.
missed = A message for you was not sent, because the company has used up this month's { $platform } messages. Look in Mishu's web app, or ask me again.

button-stranger = Link your account first: write to me in a direct chat.
button-not-yours = This button is for someone else.
button-expired = This button is out of date. Please ask again.

heard = I heard: "{ $text }"
nothing-heard = I heard no words in that voice note. Please try again, or type it.
cannot-listen = I couldn't transcribe that voice note. Please type it.
too-many-files = I can take at most { $limit } files in one message.
too-large = { $name } is over the limit of { $limit } MB.
too-large-here = { $platform } lets a bot fetch files of up to { $limit } MB, and { $name } is larger. Upload it in Mishu's web app, or send a smaller file.
not-fetched = I couldn't get { $name } from { $platform }. Please send it again.
file-not-sent = I can't send this file in { $platform }. Ask for it again in Mishu's web app.

channel-id = This channel's id is { $id }

menu-help = What I can do
menu-status = This session
menu-clear = Erase this conversation's history
