"""Printed faces: their outlines, their names and their tags."""
