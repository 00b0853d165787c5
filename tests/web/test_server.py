import select
import socket
import sys
from contextlib import ExitStack

import pytest

from mishu.errors import MishuError
from mishu.web.server import listening


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the processes share one socket")
def test_each_web_process_gets_some_of_a_burst_of_connections():
    with listening("127.0.0.1", 0, workers=2) as listeners, ExitStack() as clients:
        for _ in range(60):
            clients.enter_context(socket.create_connection(listeners[0].getsockname()))
        waiting, _, _ = select.select(listeners, [], [], 60)
        assert len({listener.fileno() for listener in waiting}) == 2


@pytest.mark.parametrize("workers", [1, 2])
def test_a_second_server_cannot_join_the_port_of_the_first(workers):
    with listening("127.0.0.1", 0, workers=2) as listeners, pytest.raises(MishuError, match="in use"):
        listening(*listeners[0].getsockname(), workers).__enter__()
