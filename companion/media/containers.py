"""What a video file's packets say before any is decoded: which track is the film, and whether all of it is there."""

from collections import Counter
from contextlib import suppress
from itertools import islice

import av
from av.container import InputContainer
from av.stream import Disposition

_PACKETS_COUNTED = 120  # a few seconds, in which a still picture comes once
_MOVING_SHARE = 0.2  # of the busiest track's packets; a slide show has fewer
_STATE_THEIR_LENGTH = {"mov", "matroska", "avi"}
_SLACK_S = 0.2  # guessed: a last packet need not say how long it lasts


def film_track(container: InputContainer) -> int | None:
    """The index of the video track that moves, and not cover art or a small preview. It uses up packets."""
    tracks = [
        track
        for track in container.streams.video
        if track.codec_context and not track.disposition & Disposition.attached_pic
    ]
    packets = Counter[int]()
    if len(tracks) > 1:
        with suppress(av.FFmpegError):  # damage is reported when the frames are decoded
            packets.update(each.stream.index for each in islice(container.demux(tracks), _PACKETS_COUNTED))

    def merit(track: av.VideoStream) -> tuple[bool, bool, int]:
        moves = packets[track.index] > max(2, _MOVING_SHARE * max(packets.values(), default=0))
        return moves, bool(track.disposition & Disposition.default), track.width * track.height

    return max(tracks, key=merit).index if tracks else None


def is_cut_off(container: InputContainer, track: av.VideoStream) -> bool:
    """Whether the packets end before the header says. FFmpeg reads such a file without a word. It seeks."""
    if not (container.duration and _STATE_THEIR_LENGTH & set(container.format.name.split(","))):
        return False
    stated_s, reached_s = container.duration / av.time_base, 0.0
    if (
        container.format.name == "avi" and track.time_base
    ):  # FFmpeg shortens an AVI's duration to fit the file
        stated_s = float(track.frames * track.time_base)
    try:
        container.seek(round(stated_s / float(track.time_base or 1)), stream=track)
        last_is_torn = False
        for packet in container.demux():
            if packet.size:
                last_is_torn, ticks = packet.is_corrupt, max(packet.pts or 0, packet.dts or 0)
                reached_s = max(reached_s, float((ticks + (packet.duration or 0)) * (packet.time_base or 0)))
    except (av.FFmpegError, OverflowError):
        return True
    return last_is_torn or reached_s < stated_s - _SLACK_S
