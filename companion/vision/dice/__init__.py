"""The kits' cubes and polyhedra, and ordinary pip dice."""
