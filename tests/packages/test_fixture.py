"""The wheel's fixture, used with ibmmq. The cases run in order."""

import os
import socket
from pathlib import Path

import ibmmq
import openmqi
import pytest

left_open: list[ibmmq.QueueManager] = []


@pytest.mark.parametrize("turn", range(3))
def test_each_test_has_a_fresh_queue_manager(queue_manager: openmqi.QueueManager, turn: int) -> None:
    assert "CURDEPTH(0)" in queue_manager.mqsc("DISPLAY QLOCAL(DEV.QUEUE.1) CURDEPTH")
    connection = ibmmq.QueueManager(queue_manager.name)
    left_open.append(connection)
    queue = ibmmq.Queue(connection, "DEV.QUEUE.1")
    queue.put(b"left behind")
    assert "CURDEPTH(1)" in queue_manager.mqsc("DISPLAY QLOCAL(DEV.QUEUE.1) CURDEPTH")


@pytest.mark.openmqi(name="SHOP", mqsc="DEFINE QLOCAL(DEV.ORDERS)")
def test_a_message_goes_from_a_network_client_to_a_local_one(queue_manager: openmqi.QueueManager) -> None:
    qm = queue_manager
    remote = ibmmq.connect("SHOP", qm.channel, qm.connection_name, qm.user, qm.password)
    ibmmq.Queue(remote, "DEV.ORDERS").put(b"tea")
    local = ibmmq.connect("SHOP")
    assert ibmmq.Queue(local, "DEV.ORDERS").get() == b"tea"


def test_the_administrator_needs_the_right_password(queue_manager: openmqi.QueueManager) -> None:
    qm = queue_manager
    ibmmq.connect(qm.name, qm.admin_channel, qm.connection_name, qm.admin_user, qm.admin_password).disconnect()
    with pytest.raises(ibmmq.MQMIError, match="2035"):
        ibmmq.connect(qm.name, qm.admin_channel, qm.connection_name, qm.admin_user, qm.password)


def test_a_failed_command_raises(queue_manager: openmqi.QueueManager) -> None:
    with pytest.raises(openmqi.Error, match="AMQ8147E"):
        queue_manager.mqsc("DELETE QLOCAL(MISSING)")


def test_a_failed_start_says_why() -> None:
    with pytest.raises(openmqi.Error, match="(?s)did not start.*openmqi: "), openmqi.QueueManager("not a name"):
        pass


def test_nothing_outlasts_the_block() -> None:
    before = dict(os.environ)
    with openmqi.QueueManager() as manager:
        assert Path(os.environ["MQ_DATA_PATH"]) == manager.data_path
    assert dict(os.environ) == before
    assert not manager.data_path.exists()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((manager.host, manager.port))
