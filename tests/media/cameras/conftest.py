import threading
from types import SimpleNamespace

import pytest

from companion.media.cameras import feed as feed_module
from companion.media.cameras.feed import Feed


@pytest.fixture
def rig(monkeypatch):
    """A feed, the frames that it delivered, and two switches: `wanted`, and `free` for the consumer."""
    monkeypatch.setattr(feed_module, "RETRY_S", 0.05)
    rig = SimpleNamespace(seen=[], ended=threading.Event(), wanted=True, free=threading.Event())
    rig.free.set()

    def see(frame):
        rig.seen.append(frame)
        rig.free.wait()

    rig.feed = Feed(see, rig.ended.set, lambda: rig.wanted)
    yield rig
    rig.free.set()
    rig.feed.close()
