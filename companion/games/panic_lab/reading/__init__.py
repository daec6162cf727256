"""Reading the table, and refereeing the hands."""
