notice-agent_request = An agent has prepared a request for you to confirm
