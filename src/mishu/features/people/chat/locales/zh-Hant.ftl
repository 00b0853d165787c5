ability = 通訊錄：主管、代理人、部門、電子郵件和分機
examples =
    我的主管是誰？
    他的分機呢？
    我們部門有誰？

which-one = 有好幾位同事叫這個名字，你要找哪一位？
who = 你要查哪一位？請告訴我同事的名字。
no-such-name = 通訊錄裡沒有「{ $name }」。請告訴我全名、英文名或員工編號。
found = 通訊錄上的資料：
not-held = 通訊錄回答不了這個問題。裡面只有同事的部門、主管、代理人、電子郵件、分機、英文名和員工編號。
members = { $department }有 { $count } 位同事：
other-members = { $department }還有 { $count } 位同事：
at-extension = { $count ->
        [0] 通訊錄裡沒有人用分機 { $extension }。
       *[other] 使用分機 { $extension } 的同事：
    }
related = { $whom }：{ $names }
related-many = { $whom }：共 { $count } 位
related-none = { $whom }：通訊錄裡沒有登記。
more = 還有 { $count } 位沒有列出。
of-manager = { $subject }的主管
of-deputy = { $subject }的代理人
of-reports = { $subject }的直屬部屬
of-covered = 由{ $subject }代理的同事
of-colleagues = { $subject }的部門成員

email = 電子郵件
extension = 分機
department = 部門
english_name = 英文名
id = 員工編號
not-listed = 通訊錄裡沒有登記
