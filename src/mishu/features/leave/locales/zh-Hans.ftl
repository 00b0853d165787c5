ability = 请假：申请、查余额、查看或撤回请假单
examples =
    下周三下午请年假
    我的年假还剩多少？
    查看我的请假单
    撤回刚才的请假单

field-number = 单号
field-name = 姓名
field-employee = 工号
field-department = 部门
field-hired = 入职日期
field-type = 类型
field-period = 时间
field-hours = 时长
field-reason = 事由
field-deputy = 代理人
field-attachments = 附件
field-balance = 剩余额度
mark-changed = 已修改
mark-assumed = 默认
none = 无
days = { $days } 天
amount = { $hours } 小时（{ days }）
unverified = { $figure }，按默认规则，尚待人事确认
balance-after = { $now }，提交后剩 { $after }

preview = 请确认请假单内容
preview-changed = 已修改，请再确认请假单内容
preview-footer = 没问题请回复“确认提交”，或告诉我要改哪里。
choice-confirm = 确认提交
choice-cancel = 取消
choice-morning = 上午
choice-afternoon = 下午
assumed-type = 你没有说类型，我按事由先填了病假。
assumed-date = 你没有说日期，我先填了下面这一天。
assumed-length = 你没有说天数，我先填了完整的天数。
look-again = 提交前请再看一遍。
records-changed = 预览之后你的信息有变动，所以还没有提交。
draft-replaced = 这张取代了之前的草稿，说“上一步”可以找回。
as-it-is = 草稿保持不变。
undone = 已撤销上一次修改。
unchanged = 草稿原本就是这个时间。

warn-meeting = 你会错过会议“{ $title }”：{ $time }。
warn-action = 你在“{ $meeting }”的待办“{ $task }”将于 { $day }到期。
warn-more-meetings = 这段时间另有 { $count } 场会议。
warn-past = 开始日期已经过去，属于补假。
warn-unannounced = { $year } 年的放假安排尚未公布，时长可能变动。
warn-over-balance = 已超过剩余额度：{ $left }。
warn-over-limit = 已超过单次上限：{ $limit }。
warn-unusable-file = “{ $name }”不是图片或 PDF，没有加入附件。

ask-type = 请问要请哪种假？
ask-type-not-offered = 那个日期不能请{ $type }，要改请哪种假？
ask-type-unknown = 假别里没有“{ $typed }”，请问要请哪一种假？
ask-relative = 请节哀。丧假的天数按亲属关系而定，请问去世的是哪一位？都不是的话，请告诉我要改请哪一种假。
relative-parent = 父母
relative-spouse = 配偶
relative-child = 子女
relative-grandparent = 祖父母
relative-parent_in_law = 配偶的父母
relative-sibling = 兄弟姐妹
relative-great_grandparent = 曾祖父母
relative-grandparent_in_law = 配偶的祖父母
ask-pregnancy = 请多保重。流产假的天数按怀孕时间而定，请问怀孕多久？
pregnant-under = 怀孕未满 { $months } 个月
pregnant-from = 怀孕满 { $months } 个月
warn-over-case = 按你说的情况，这种假是 { $limit }，这张假单已超过。
assumed-minimum = 这是法定的最低天数，当地可能更多，请向人事确认。
ask-period-how-long = 从 { $day }开始，请问要请多久，或请到哪一天？
ask-period-no-date = 请问要请什么时候？例如“明天下午”或“1月5日到7日”。
ask-period-until-when = 要重复请到哪一天？
ask-period-after-midnight = 已经过了午夜，是指今天，还是 { $day }？
ask-period-which-days = 请问具体是哪几天？
ask-period-which-half = 请问是 { $day }的上午还是下午？
ask-period-which-hours = 请问 { $day }从几点开始？
ask-period-no-such-date = 没有这个日期或时间，请问要请什么时候？
ask-period-which-day-is-that = 我不确定你指的是哪一天，请告诉我日期。
ask-period-weekday-conflict = 日期和星期对不上，请问是哪一天？
ask-period-backwards = 结束时间早于开始时间，请问要请什么时候？
ask-period-no-working-time = 这样不包含任何工作时间，请问要请什么时候？
ask-period-too-long = 一张请假单最长一年，请问要请什么时候？
ask-period-too-far = { $day }距离现在超过三年，请问要请什么时候？
ask-deputy-several = 符合“{ $typed }”的同事不止一位，请问代理人是哪一位？
ask-deputy-nobody = 名册里找不到“{ $typed }”。请问代理人是谁？姓名或工号都可以。
ask-deputy-applicant = 代理人不能是自己，请问由谁代理？
ask-deputy-unnamed = 这张请假单需要代理人，请问由谁代理？
ask-reason = 这种假需要填事由，请问是什么原因？
ask-attachment = 这种假需要证明，请把图片或 PDF 发给我。

request-done = 已提交，单号 { $number }
refused = 没有提交成功
refused-clash = 这段时间你已经有请假单：{ $request }。
refused-short = { $type }余额不足，只剩 { $left }。
refused-overlap = 这段时间你已经有请假单。
refused-balance = 余额不足。
refused-unavailable = 目前连不上人事系统，请稍后再试。
refused-gone = 这张请假单已经撤回或被驳回了。
refused-other = 人事系统没有接受。
refused-elsewhere = 这件事我没法通过 { $portal } 办理，请直接到那里操作。
refused-files = 我没法把文件提交到 { $portal }。请移除附件，或直接到那里申请。
unknown = 结果不明
unknown-why = 人事系统没有明确答复，可能已经办好，也可能没有。请说“我的请假单”查看，或到人事系统确认。
unknown-draft = 草稿还在。再确认一次会重新查询，不会重复提交。请假单已经在的话，请说“取消”；确定不在的话，请说“取消”后重新申请。
unknown-edited = 没有提交：修改前的那一张可能已经送达
unknown-edited-draft = 请假单已经在的话，请说“取消”，撤回后再重新申请；确定不在的话，请说“取消”后重新申请。
warn-in-doubt = 之前这个时段的申请可能已经送达人事系统，请先查看你的请假单。
kept = 草稿还在，可以告诉我要改哪里，或说“取消”。
cancelled = 已取消，这张请假单没有提交。
hold = 还没有提交，草稿先留着。可以告诉我要改哪里，或说“继续请假”“取消”。
about-draft = 这张请假单还没有提交。现在可以修改，提交后也可以撤回。说“继续请假”就能接着处理。
hold-change = 还没有做任何更改。说“确认”可以再看一遍，或说“取消”。
draft-open = 你有一张还没提交的请假单，说“继续请假”可以接着处理。
no-draft = 目前没有未提交的请假单。

balances = 你的假期余额
no-basis = 系统里没有入职日期，也没有导入的余额，无法计算这种假。请人事先补上其中一项。
balances-on = 按 { $day }计算
explain = { $type }明细
explain-year = 期间：{ $first }至 { $last }
explain-imported = { $day }的结算余额：{ $amount }
explain-carried = 上期结转：{ $amount }
explain-brought = 往年结余：{ $amount }
explain-granted = 本期发放：{ $amount }
explain-adjusted = 加班调休与调整：{ $amount }
explain-taken = 已休或已批准：{ $amount }
explain-held = 待审批，先占用：{ $amount }
explain-paid-out = 已到期，列入折算工资：{ $amount }
explain-from-later-grant = 已排的假用到之后发放的额度：{ $amount }
explain-kept-for-later = 留给下一期已排的假：{ $amount }
explain-expiry = { $day }到期，未休完列入折算工资：{ $amount }
explain-next-grant = 下次发放在 { $day }：{ $amount }
charge-year = { $first }至 { $last }的额度
charge = 原有 { $now }，扣 { $taken }，提交后剩 { $after }
charge-short = 要扣 { $taken }，但只剩 { $now }
no-balance = 这种假不计余额
requests = { $count ->
        [0] 没有符合的请假单。
       *[other] 你有 { $count } 张请假单，有效时长共 { $total }
    }
requests-cut = 这里是最近的 { $count } 张，指定月份或类型可以看其他的。
status-submitted = 待审批
status-withdrawn = 已撤回

withdraw-none = 找不到符合、可以撤回的请假单。
withdraw-which = 请问要撤回哪一张？
withdraw-preview = 要撤回请假单 { $number } 吗？确定请回复“确认撤回”
withdraw-done = 已撤回请假单 { $number }，时长已退回
choice-withdraw = 确认撤回
attach-none = 找不到可以补附件的请假单。如果现在请假，我会把这个文件附上。
attach-no-file = 请把图片或 PDF 发给我，我再帮你补上。
attach-which = 请问这个文件要补到哪一张请假单？
attach-preview = 要把文件补到请假单 { $number } 吗？确定请回复“确认附上”
attach-done = 已把文件补到请假单 { $number }
choice-attach = 确认附上
choice-leave-it = 不用了
left-alone = 好的，请假单保持原样。

status-approved = 已批准
status-rejected = 已驳回
status-withdrawing = 销假待审批
approver-comment = 审批意见：{ $comment }
withdraw-approved = 这张假单已批准，撤回也需要审批。
withdraw-withdrawing = 你已经申请撤回，正在等待审批。
withdraw-asked = 已申请撤回假单 { $number }，批准后会退回时长

ask-period-unit = { $type }的最小单位是{ $unit }，请问要请什么时候？
unit-quarter_hour = 十五分钟
unit-half_hour = 半小时
unit-hour = 一小时
unit-half_day = 半天
unit-day = 一天
field-start = 开始
field-end = 结束
draft-subject = 请假草稿
draft-resume = 查看
draft-cancel = 放弃
ask-period-other-shift = 班表上 { $day }起排的不是这个班，请问要请哪一天或哪个时段？


for-another = 我只能处理你本人的假。同事的剩余额度只有他的主管和人事可以查看，查询时请用名册上的姓名。
balances-of = { $name } 的剩余额度
balance-not-yours = 你不能查看这位同事的剩余额度，只有本人、他的主管和人事可以。
balance-whose = 请问要查哪一位？

ask-period-several-periods = 一张请假单只能填一段连续的时间、一种假别，要先请哪一段？
ask-period-too-many = 一次最多提交 20 张请假单，要先请哪几天？
batch-preview = 请确认这 { $count } 张请假单，会一起提交
batch-refused = 这几张请假单都没有提交
which-part = 内容没有变。请告诉我要改哪一张，例如“第二张改下午”。
tag-new = 新请假单
field-before = 原本
change-preview = 请确认请假单 { $number } 修改后的内容
change-what = 请假单 { $number } 目前是这样，请问要改成什么？
change-which = 请问要修改哪一张？
change-unclear = 请问要把哪一张请假单改成什么？例如“把周三的假改到周四”。
change-none = 找不到符合、可以修改的请假单。
change-submitted = 修改后原本的时数会立刻退回，并重新审批。
change-approved = 这张请假单已批准。修改后原本的批准不再有效，需要重新审批。
change-done = 已修改并重新提交审批：{ $number }
change-stale = 这张请假单在你修改期间已有变动。请先查看你的请假单，再重新修改。
change-elsewhere = 我没办法修改 { $portal } 里的请假单。请直接到那里修改，或先撤回整张再重新申请。
ask-which-file = 请问要移除哪一个附件？
choice-remove-file = 移除附件 { $name } { $number }

overtime-requests = 你有 { $count } 张加班单，有效时数共 { $hours } 小时
overtime-hours = { $hours } 小时
field-overtime-type = 加班类别
field-overtime-number = 加班单号
withdraw-preview-overtime = 要撤回加班单 { $number } 吗？确定请回复“确认撤回”
withdraw-done-overtime = 已撤回加班单 { $number }
withdraw-approved-overtime = 这张加班单已批准，撤回也需要审批。
withdraw-asked-overtime = 已申请撤回加班单 { $number }，正在等待审批

refused-taken = 已批准而且已经过去的假，要经过审批才能退回。请在请假单是已批准时申请撤回，或联系人事。

office-merged = 据点 { $office } 并入总公司，保持升级前的余额
