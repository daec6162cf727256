"""Stored games."""
