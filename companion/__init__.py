"""A camera referee for table games that you print at home."""
