"""One thin module for each command. Each imports its work late, so that --help is quick."""
