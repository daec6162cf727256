"""Terrorarium's game master on the page."""
