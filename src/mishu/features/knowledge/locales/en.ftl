ability = Ask a question: answers come from company documents and channels, with their source
examples =
    What is the hotel limit on a business trip?
    Any technical discussions lately?
    What about abroad?
    Tell me more

unknown = I can't find that in the sources open to you. Try other words, or ask whoever looks after it.
related = I found no sure answer. This is on the same subject, but may not answer your question:
no-news = There is nothing on record about that for this period.
about-what = Which topic do you mean?
which-source = Which one do you mean?
own-knowledge = The company's sources don't cover this. It comes from the language model's own knowledge, so check it.
page = p. { $page }
edition-in-doubt = This has another edition, and nothing shows which is newer: { $documents }.
other-office = This is the rule of the { $office } office, not of yours.
own-office = This is the rule of your own office. Another office may have a different one.
main-office-only = This is the rule of the main office, not of yours.
no-longer-in-force = This edition is no longer in force.
not-yet-in-force = This edition is not yet in force.
