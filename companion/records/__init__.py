"""The event log and the clips."""
