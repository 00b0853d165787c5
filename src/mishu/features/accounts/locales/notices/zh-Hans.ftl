invitation-title = 邀请你使用{ $assistant }
invitation-text = 请开启下面的链接设置密码，之后以员工编号 { $id } 登录。链接仅限本人使用一次，{ $days } 天内有效。
invitations-id = 员工编号
invitations-name = 姓名
invitations-url = 邀请链接
invitations-expires_at = 有效期限
