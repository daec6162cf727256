"""Times the Panic Lab reader beside three QR decoders on the same simulated 1080p frames, then the referee.

Every time is CPU time on one thread, and leaves decoding aside.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import psutil
import zxingcpp
from pyzbar import pyzbar
from threadpoolctl import threadpool_limits

from companion.games.panic_lab.kit.format import tile_tag
from companion.games.panic_lab.kit.pages import write_kit
from companion.games.panic_lab.reading.table import read_table
from companion.games.panic_lab.refereeing.referee import Referee
from companion.games.panic_lab.rules.chase import TILES
from companion.games.panic_lab.rules.rounds import Round
from companion.games.panic_lab.simulated.game import ScriptedGame
from companion.games.panic_lab.simulated.table import lay_table
from companion.media.frame import Frame, Pixels
from companion.media.videos import Video
from companion.simulation.camera import Camera
from companion.simulation.paper import Pieces
from companion.simulation.tabletop import cloth, plain, wood

TAGS = {str(tile_tag(tile)) for tile in TILES}
PEER_EVERY = 30  # frames of play between two timings of pyzbar
SEATS = {"Ana": 9, "Bo": 1, "Cy": 5}


def grey(pixels: Pixels) -> Pixels:
    return cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)


def ours(pixels: Pixels) -> int:
    reading = read_table(pixels)
    return sum(place.tile is not None for place in reading.ring) if reading.roll else 0


READERS: dict[str, Callable[[Pixels], int]] = {
    "pyzbar": lambda pixels: sum(
        code.data.decode() in TAGS for code in pyzbar.decode(grey(pixels), [pyzbar.ZBarSymbol.QRCODE])
    ),
    "zxing-cpp": lambda pixels: sum(
        code.text in TAGS for code in zxingcpp.read_barcodes(grey(pixels), zxingcpp.BarcodeFormat.QRCode)
    ),
    "OpenCV": lambda pixels: sum(
        text in TAGS for text in cv2.QRCodeDetector().detectAndDecodeMulti(grey(pixels))[1]
    ),
    "ours, with the dice": ours,
}


def first_reads(pieces: Pieces, count: int) -> None:
    tops = [wood(), cloth(), plain(), cloth(check_mm=30)]
    pictures = [
        lay_table(
            pieces, seed, camera=Camera((1920, 1080), tilt=3 * (seed % 5)), top=tops[seed % 4]
        ).picture()
        for seed in range(count)
    ]
    tiles, seconds = dict.fromkeys(READERS, 0), dict.fromkeys(READERS, 0.0)
    for reader in READERS.values():
        reader(pictures[0])
    for picture in pictures:
        for name, reader in READERS.items():
            start = time.thread_time()
            tiles[name] += reader(picture)
            seconds[name] += time.thread_time() - start
    for name in READERS:
        share = seconds[name] / seconds["pyzbar"]
        print(
            f"{name:20} {tiles[name] / count:4.1f} tiles {1000 * seconds[name] / count:6.1f} ms {share:5.2f} of pyzbar"
        )


def film(pieces: Pieces, path: Path) -> None:
    game = ScriptedGame(lay_table(pieces, 1, camera=Camera((1920, 1080), tilt=10)), SEATS)
    for first, second in (("Ana", "Bo"), ("Cy", "Ana")):
        table = game.throw(second).table
        game.land(first, table.answer, 1.1)
        game.land(second, table.answer, 1.3)
    game.film.write(path)


def repeated(video: Video, times: int) -> Iterator[Frame]:
    start = 0.0
    for _ in range(times):
        for frame in video.frames():
            yield Frame(frame.pixels, start + frame.time)
        start += frame.time + 1 / 30


def play(video: Video, times: int) -> None:
    referee, process = Referee(), psutil.Process()
    seconds, pyzbar_seconds, rounds, peak = [], [], 0, 0
    for number, frame in enumerate(repeated(video, times)):
        start = time.thread_time()
        rounds += sum(isinstance(event, Round) for event in referee.see(frame))
        seconds.append(time.thread_time() - start)
        peak = max(peak, process.memory_info().rss)
        if number % PEER_EVERY == 0:
            start = time.thread_time()
            READERS["pyzbar"](frame.pixels)
            pyzbar_seconds.append(time.thread_time() - start)
    print(f"{frame.time:.0f} s of play, {rounds} rounds: {sum(seconds):.1f} s, at most {peak / 2**20:.0f} MB")
    for average in (statistics.mean, statistics.median):
        own_s, pyzbar_s = average(seconds), average(pyzbar_seconds)
        print(
            f"  the {average.__name__} frame: {1000 * own_s:.1f} ms, "
            f"{own_s / pyzbar_s:.3f} of pyzbar's {1000 * pyzbar_s:.1f} ms"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=int, default=12)
    cv2.setNumThreads(1)
    with threadpool_limits(1), tempfile.TemporaryDirectory() as folder:
        pieces = Pieces(write_kit(Path(folder)).parent)
        first_reads(pieces, parser.parse_args().pictures)
        film(pieces, Path(folder, "game.mp4"))
        for times in (1, 10):
            play(Video(Path(folder, "game.mp4")), times)


if __name__ == "__main__":
    main()
