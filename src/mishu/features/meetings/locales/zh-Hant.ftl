ability = 找會議：依時間、主題、會議室、人員或狀態查詢，再逐步縮小範圍
examples =
    我這週有什麼會？
    那下週呢？
    只看我預約的
    查詢上個月的預算會議

found = { $count ->
        [0] 沒有符合條件的會議。
       *[other] 找到 { $count } 場會議
    }
no-more = 沒有更多了，總共 { $count } 場。
page = 這是第 { $first } 到 { $last } 場。
more-hint = 說「更多」可以看下一頁。
search-failed = 目前連不上會議預約系統，這次沒有查詢，請稍後再試。
search-refused = 會議預約系統拒絕了這次查詢。
choice-more = 更多
or = 或
none-of = 排除
too-many = 這個條件最多能篩選 { NUMBER($limit, useGrouping: 0) } 場會議，請加上時間，例如「這個月」。
organizer = { $name } 發起
private = 不公開

filter-scope = 範圍
filter-time = 時間
filter-title = 主題
filter-room = 會議室
filter-organisers = 發起人
filter-attendees = 與會者
filter-statuses = 狀態
filter-approvals = 審批
scope-booked = 我預約的
scope-own = 我的會議

NOT_STARTED = 待開會
UNDERWAY = 進行中
FINISHED = 已結束
CANCELED = 已取消
TO_BE_AUDIT = 待審批
PASSED = 已通過
REJECTED = 已駁回
WITHDRAWN = 已撤回
NOT_NEED_AUDIT = 無需審批
untitled = （未命名）
has-minutes = 有會議記錄
ask-which = 你指的是哪一場？
