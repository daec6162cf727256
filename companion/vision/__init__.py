"""Frames in, observations out. Knows faces, not rules."""
