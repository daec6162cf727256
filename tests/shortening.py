"""The demo's first round is enough for a check that only shows that refereeing runs."""

from itertools import takewhile

from companion.media.videos import Video, VideoWriter

FIRST_ROUND_S = 6.5


def first_round(demo_video, path):
    video = Video(demo_video)
    with VideoWriter(path, video.size) as writer:
        for frame in takewhile(lambda frame: frame.time < FIRST_ROUND_S, video.frames()):
            writer.write(frame)
