notice-agent_request = 智能体替你拟好了一项申请，等你确认
