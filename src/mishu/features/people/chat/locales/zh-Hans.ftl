ability = 通讯录：主管、代理人、部门、邮箱和分机
examples =
    我的主管是谁？
    他的分机呢？
    我们部门有谁？

which-one = 有好几位同事叫这个名字，你要找哪一位？
who = 你要查哪一位？请告诉我同事的名字。
no-such-name = 通讯录里没有“{ $name }”。请告诉我全名、英文名或工号。
found = 通讯录上的信息：
not-held = 通讯录回答不了这个问题。里面只有同事的部门、主管、代理人、电子邮件、分机、英文名和员工编号。
members = { $department }有 { $count } 位同事：
other-members = { $department }还有 { $count } 位同事：
at-extension = { $count ->
        [0] 通讯录里没有人用分机 { $extension }。
       *[other] 使用分机 { $extension } 的同事：
    }
related = { $whom }：{ $names }
related-many = { $whom }：共 { $count } 位
related-none = { $whom }：通讯录里没有登记。
more = 还有 { $count } 位没有列出。
of-manager = { $subject }的主管
of-deputy = { $subject }的代理人
of-reports = { $subject }的直属下属
of-covered = 由{ $subject }代理的同事
of-colleagues = { $subject }的部门成员

email = 邮箱
extension = 分机
department = 部门
english_name = 英文名
id = 工号
not-listed = 通讯录里没有登记
