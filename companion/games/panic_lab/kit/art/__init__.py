"""What is drawn on the pieces of the kit."""
