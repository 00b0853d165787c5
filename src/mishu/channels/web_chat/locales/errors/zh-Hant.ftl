error-not_a_member = 你不是這個群組的成員，請找成員或管理員把你加入。
error-no_member = 這位同仁不在這個群組裡。
