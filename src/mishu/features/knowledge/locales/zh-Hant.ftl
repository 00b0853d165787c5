ability = 問問題：從公司文件與頻道紀錄找答案，並附上出處
examples =
    出差住宿一晚上限多少？
    最近有什麼技術討論？
    那國外呢？
    詳細說說

unknown = 我在你能查閱的資料裡找不到答案。可以換個說法，或詢問負責的同事。
related = 我找不到確定的答案。以下內容主題相近，但不一定能回答你的問題：
no-news = 這段期間沒有相關的紀錄。
about-what = 你想了解哪個主題？
which-source = 你問的是哪一個？
own-knowledge = 公司資料裡沒有答案。以上來自語言模型本身的知識，請自行查證。
page = 第 { $page } 頁
edition-in-doubt = 這份文件另有版本，看不出哪一版較新：{ $documents }。
other-office = 這是「{ $office }」辦公室的規定，不是你所屬辦公室的。
own-office = 這是你所屬辦公室的規定，其他辦公室可能不同。
main-office-only = 這是總公司的規定，不是你所屬辦公室的。
no-longer-in-force = 這個版本已不再適用。
not-yet-in-force = 這個版本尚未生效。
