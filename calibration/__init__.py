"""Cameras: the lens, the table's plane and the camera check. Knows no game."""
