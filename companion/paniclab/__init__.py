"""Panic Lab: rules, kit, table reading and referee."""
