"""Terrorarium: rules, content, kit, table reading and bots."""
