"""The kit's pages for reading: the rules, a worked chase, and how to get ready."""
