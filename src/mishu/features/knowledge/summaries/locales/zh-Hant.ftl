messages = { $channel } 頻道訊息 { $first }
daily = { $channel } 頻道摘要 { $first }
weekly = { $channel } 頻道週摘要 { $first } 至 { $last }
remark = { $said }
decision = 【決定】{ $said }
open-question = 【待回覆】{ $said }

channels = 你可以看這些頻道的摘要：
no-channels = 目前沒有你可以看的頻道摘要。
no-such-channel = 沒有這個頻道的摘要可以給你。
is-subscribed = 已訂閱
subscribed = 已訂閱，{ $channel } 有新的摘要就會傳給你。
unsubscribed = 已取消訂閱 { $channel } 的摘要。
help-subscribe = /subscribe 頻道、/unsubscribe 頻道：訂閱或取消頻道摘要的私訊
menu-subscribe = 訂閱頻道摘要
