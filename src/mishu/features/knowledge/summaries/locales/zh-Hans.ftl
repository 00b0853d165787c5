messages = { $channel } 频道消息 { $first }
daily = { $channel } 频道摘要 { $first }
weekly = { $channel } 频道周摘要 { $first } 至 { $last }
remark = { $said }
decision = 【决定】{ $said }
open-question = 【待回复】{ $said }

channels = 你可以看这些频道的摘要：
no-channels = 目前没有你可以看的频道摘要。
no-such-channel = 没有这个频道的摘要可以给你。
is-subscribed = 已订阅
subscribed = 已订阅，{ $channel } 有新的摘要就会发给你。
unsubscribed = 已取消订阅 { $channel } 的摘要。
help-subscribe = /subscribe 频道、/unsubscribe 频道：订阅或取消频道摘要的私信
menu-subscribe = 订阅频道摘要
