from concurrent.futures import ThreadPoolExecutor
from queue import Empty

import pytest

from config.celery import app
from config.embedded_broker import queue_folder


@pytest.fixture(autouse=True)
def _own_queues(settings, tmp_path):
    settings.PITWALL_HOME = tmp_path


def send(numbers, queue="jobs"):
    with app.connection() as broker, broker.SimpleQueue(queue) as messages:
        for number in numbers:
            messages.put(number)


def receive_until_told_to_stop():
    received = []
    with app.connection() as broker, broker.SimpleQueue("jobs", no_ack=True) as messages:
        while "stop" not in received:
            try:
                received.append(messages.get_nowait().payload)
            except Empty:
                continue
    return received[:-1]


def test_each_message_reaches_exactly_one_of_several_busy_readers():
    with ThreadPoolExecutor(4) as pool:
        readers = [pool.submit(receive_until_told_to_stop) for _ in range(2)]
        list(pool.map(send, [range(150), range(150, 300)]))
        send(["stop", "stop"])
    assert sorted(number for reader in readers for number in reader.result()) == list(range(300))


def test_a_queue_keeps_its_order_and_passes_over_other_queues_and_damaged_messages():
    (queue_folder("jobs") / "0-emptied-by-a-power-cut.json").touch()
    send(["experiment"], queue="lab")
    send([3, 1, 2, "stop"])
    assert receive_until_told_to_stop() == [3, 1, 2]
