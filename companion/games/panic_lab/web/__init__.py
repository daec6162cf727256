"""Panic Lab on the page."""
