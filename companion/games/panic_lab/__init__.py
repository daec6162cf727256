"""Panic Lab: a race of eyes and hands, with the camera as its referee."""

NAME, TITLE = "panic-lab", "Panic Lab"
