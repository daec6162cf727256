"""Readings and rulings as pictures and clips."""
