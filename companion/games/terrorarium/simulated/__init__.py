"""Terrorarium on the simulated table."""
