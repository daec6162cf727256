"""What the printer of a frame and its reader agree on. It is apart so that reading loads no PDF library."""

FRAME_THICKNESS = 0.07  # of the frame's outer side: two pixels on a tile at 640×480
