"""The drawings. The camera knows those inside a frame, so they are part of kit format 1."""
