invitation-title = 邀請你使用{ $assistant }
invitation-text = 請開啟下面的連結設定密碼，之後以員工編號 { $id } 登入。連結僅限本人使用一次，{ $days } 天內有效。
invitations-id = 員工編號
invitations-name = 姓名
invitations-url = 邀請連結
invitations-expires_at = 有效期限
