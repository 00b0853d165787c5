import pytest
from support.processes import fleet
from support.web import open_site, site


class Agent:
    """Calls tools with a person's token. `say` is the agent's message, and `own` the person's."""

    def __init__(self, site, person):
        self.web = site.with_token(person)

    def post(self, method, params, **headers):
        body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return self.web.post("/mcp", json=body, headers={"accept": "application/json, text/event-stream"} | headers)

    def call(self, name, **arguments):
        """Gives the result, or the text of the failure."""
        result = self.post("tools/call", {"name": name, "arguments": arguments}).json()["result"]
        return result["content"][0]["text"] if result.get("isError") else result["structuredContent"]

    def say(self, *texts, **more):
        return [self.call("message", text=text, **more) for text in texts][-1]

    def own(self, *texts, **more):
        return [self.web.post("/api/v1/messages", json={"text": text, **more}).json() for text in texts][-1]

    def notices(self):
        return [each for each in self.web.get("/api/v1/notices").json()["items"] if each["kind"] == "agent_request"]


@pytest.fixture
def agent_of(seeded_home, open_site):
    def open_(*people, **settings):
        site = open_site(company=False, **settings)
        agents = [Agent(site, person) for person in people]
        for agent in agents:
            agent.assistant = site.assistant
        return agents

    return open_


@pytest.fixture
def agent(agent_of):
    return agent_of("A103")[0]
