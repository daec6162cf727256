import time


def eventually(condition, patience_s=60):
    """Waits for another thread, and returns the first value of `condition()` that is true."""
    deadline = time.monotonic() + patience_s
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value
