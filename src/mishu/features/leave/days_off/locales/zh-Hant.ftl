ability = 行事曆：誰請假、連假放幾天
examples =
    今天誰請假？
    過年放幾天？
away = { $count ->
        [0] { $days }，你的團隊沒有人請假。
       *[other] { $days }，有 { $count } 位同事請假
    }
present = { $names }在 { $days }沒有請假。
not-in-team = { $names }不在你的團隊行事曆上，我不能告訴你是否請假。
nobody-such = 名冊裡沒有記載你的主管。
pending = 待簽核
more = 另有 { $count } 筆，請看團隊行事曆。
elsewhere = 同事的假記錄在 { $portal }，我查不到，請直接到那裡查看。
days-off = { $days }放假，共 { $count } 天，{ $back }上班。
no-days-off = { $days }沒有放假。
unannounced = { $year } 年的行事曆尚未公布，日期可能變動。
