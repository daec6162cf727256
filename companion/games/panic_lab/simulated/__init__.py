"""Panic Lab on the simulated table: stills and scripted games, each with its truth."""
