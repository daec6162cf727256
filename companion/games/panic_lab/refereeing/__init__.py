"""Frames in, rounds out: keep, watch and examine."""
