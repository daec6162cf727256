"""Live frames: the sources, and the feed that keeps one of them running."""
