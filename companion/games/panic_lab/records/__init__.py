"""Stored games and saved disputes."""
