error-not_a_member = 你不是这个群组的成员，请找成员或管理员把你加入。
error-no_member = 这位同事不在这个群组里。
