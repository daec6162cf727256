"""A reading of one picture, for the `read` command."""

from calibration.lens import Lens
from companion.games import Report
from companion.media.frame import Pixels
from ..reading.table import TableReading, read_table, whole_pixels
from ..rules.seats import oclock
from ..rules.words import explain, tile_in_words


def report(pixels: Pixels, lens: Lens | None) -> Report:
    is_grey = pixels.ndim == 2
    reading = read_table(pixels, lens, hands=not is_grey)

    def marked() -> Pixels:
        # Not at the top: fonts take longer to load than a picture to read.
        from .markup import mark_reading

        return mark_reading(pixels, reading)

    return Report(reading.to_json(), _in_words(reading), marked, needs_colour=is_grey and reading.is_touched)


def _in_words(reading: TableReading) -> str:
    if reading.refusal:
        return reading.refusal.reason
    assert reading.chase and reading.answer and reading.centre
    (x, y), centre = reading.answer.at, reading.centre
    hour = round(oclock((x - centre[0], y - centre[1]))) or 12
    lines = [
        f"The answer is {tile_in_words(reading.answer.tile)} at {hour} o'clock, pixel {whole_pixels((x, y))}.",
        f"The dice say {reading.roll}.",
        " ".join(explain(reading.chase)),
        *filter(None, [reading.warning]),
    ]
    return "\n  ".join(lines)
