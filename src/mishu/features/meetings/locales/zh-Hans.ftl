ability = 找会议：按时间、主题、会议室、人员或状态查询，再逐步缩小范围
examples =
    我这周有什么会？
    那下周呢？
    只看我预约的
    查询上个月的预算会议

found = { $count ->
        [0] 没有符合条件的会议。
       *[other] 找到 { $count } 场会议
    }
no-more = 没有更多了，一共 { $count } 场。
page = 这是第 { $first } 到 { $last } 场。
more-hint = 说“更多”可以看下一页。
search-failed = 目前连不上会议预约系统，这次没有查询，请稍后再试。
search-refused = 会议预约系统拒绝了这次查询。
choice-more = 更多
or = 或
none-of = 排除
too-many = 这个条件最多能筛选 { NUMBER($limit, useGrouping: 0) } 场会议，请加上时间，例如“这个月”。
organizer = { $name } 发起
private = 不公开

filter-scope = 范围
filter-time = 时间
filter-title = 主题
filter-room = 会议室
filter-organisers = 发起人
filter-attendees = 参会人
filter-statuses = 状态
filter-approvals = 审批
scope-booked = 我预约的
scope-own = 我的会议

NOT_STARTED = 待开会
UNDERWAY = 进行中
FINISHED = 已结束
CANCELED = 已取消
TO_BE_AUDIT = 待审批
PASSED = 已通过
REJECTED = 已驳回
WITHDRAWN = 已撤回
NOT_NEED_AUDIT = 无需审批
untitled = （未命名）
has-minutes = 有会议纪要
ask-which = 你指的是哪一场？
