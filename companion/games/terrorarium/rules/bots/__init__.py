"""Players for the simulation and the hint."""
