ability = 提问：从公司文档和频道记录里找答案，并注明出处
examples =
    出差住宿一晚上限多少？
    最近有什么技术讨论？
    那国外呢？
    详细说说

unknown = 我在你能查看的资料里没有找到答案。可以换个说法，或者问问负责的同事。
related = 我找不到确定的答案。以下内容主题相近，但不一定能回答你的问题：
no-news = 这段时间没有相关的记录。
about-what = 你想了解哪个话题？
which-source = 你问的是哪一个？
own-knowledge = 公司资料里没有答案。以上来自语言模型自身的知识，请自行核实。
page = 第 { $page } 页
edition-in-doubt = 这份文档另有版本，看不出哪一版较新：{ $documents }。
other-office = 这是“{ $office }”办公室的规定，不是你所属办公室的。
own-office = 这是你所属办公室的规定，其他办公室可能不同。
main-office-only = 这是总公司的规定，不是你所属办公室的。
no-longer-in-force = 这个版本已不再适用。
not-yet-in-force = 这个版本尚未生效。
