document-encrypted = { $path } is encrypted: save a copy with no password.
document-too-long = { $path } has more than the limit of { $limit } pages: split it.
document-too-many-scans = { $path } has more than the limit of { $limit } scanned pages: split it.
document-picture-too-large = { $path } has more than the limit of { $limit } megapixels: scale it down.
document-illegible = { $path } holds no text that can be read, even by OCR: use the original file or a sharper scan.
document-garbled = { $path } holds garbled text: save it again from the original, as UTF-8 if it is a text file.
document-damaged = { $path } is damaged or is not a { $ending } file: save it again.
document-garbled-name = { $path } has a garbled name: rename it.
document-other-kind = { $path } is of a kind that Mishu does not read: save it as { $endings }.
document-binary = { $path } is a binary file, not text: check its ending.
document-readers-differ = { $path } was left out, as its earlier editions ({ $documents }) have different readers: say who may read it.
document-empty = { $path } holds no text.
document-pages-by-ocr = Page { $pages } was read by OCR, which can misread: check the figures.
document-pages-unread = Page { $pages } has no text that can be read, and was left out.
document-note = { $path }: { $note }
office-only = Rules of the { $office } office alone: { $documents }
main-office-only = Rules of the main office alone: { $documents }
edition-replaced = "{ $current }" is a newer edition of "{ $document }", which now answers only a question that names its year.
edition-coming = "{ $document }" takes effect on { $day }. Until then, answers come from "{ $current }".
edition-draft = "{ $document }" is a draft, so answers come from "{ $current }".
edition-repealed = "{ $document }" is repealed, so it answers only a question that asks for the old rule.
editions-unordered = These seem to be editions of one document, but nothing shows which is the newest: { $documents }. Put the year in their names, or remove the old one.
document-not-a-file = { $path } is not a file.
document-none-in-folder = { $path } holds no file that ends in { $endings }.
chat-no-channel = No channel is called { $name }.
chat-no-readers = { $name } was left out, as it is private and none of its members is known: import it with --channel { $name } and --person, --department or --everyone.
chats-skipped =
    Skipped { $count } direct { $count ->
        [one] chat
       *[other] chats
    }: --channel imports one.
chat-added =
    { $name }: { $count } new { $count ->
        [one] message
       *[other] messages
    }, for { $readers }
chat-erased =
    { $name }: erased { $count } deleted { $count ->
        [one] message
       *[other] messages
    }
chat-partial =
    { $name }: kept { $count } { $count ->
        [one] message
       *[other] messages
    } that the export lacks, as it seems to be partial. If they were deleted, run `mishu documents remove --channel { $id }` and import again.
document-replaced = { $path } replaced { $document } (titled { $title }).
document-replaced-from = { $path } replaced { $document } (titled { $title }, from { $origin }).
document-beside = { $path } is stored as "{ $document }", and "{ $other }" stays. If it supersedes that one, remove that with `mishu documents remove`.
document-readers-from = "{ $document }" has the readers of "{ $other }".
readable-by = Readable by { $readers }: { $documents }
everyone = everyone
stayed-restricted =
    { $count } { $count ->
        [one] document
       *[other] documents
    } stayed restricted: --everyone lifts that.
files-gone = Still stored, though their files are gone: { $documents }. `mishu documents remove` erases them.
files-skipped =
    { $path }: skipped { $count } { $count ->
        [one] file
       *[other] files
    } of other kinds: { $files }
names = { $names }
names-and-more = { $names } and { $count } more
