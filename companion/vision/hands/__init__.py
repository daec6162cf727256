"""Hands over a table, in five stages: view, cover, detection, tracks and contacts. Knows no game."""
