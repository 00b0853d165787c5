notice-agent_request = AI 代理替你擬好了一件申請，等你確認
