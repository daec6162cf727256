"""A finger that bounces. The page's clock is ours, so the gap between two taps is the same on any machine."""

from datetime import datetime, timedelta

BOUNCE_MS = 150
PAUSE_MS = 1000  # between one choice and the next


class Finger:
    """Make it before the page is opened. With `bounces`, every tap comes twice."""

    def __init__(self, page, bounces=True):
        self.page, self.bounces = page, bounces
        start = datetime(2030, 1, 1)
        page.clock.install(time=start)
        page.clock.pause_at(start + timedelta(hours=1))

    def tap(self, target, answered=None):
        """The second tap falls a little beside the first: at once, or after `answered()` has waited for the page."""
        self.rest()
        target.hover()
        box = target.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.click(x, y)
        if answered:
            answered()
        if self.bounces:
            self.page.clock.run_for(BOUNCE_MS)
            self.page.mouse.click(x + 6, y + 4)

    def rest(self):
        self.page.clock.run_for(PAUSE_MS)
        while self.page.locator("#shield").count():  # it waits for a reply
            self.page.clock.run_for(PAUSE_MS)
