"""Statistics of a set of rolls, and their charts."""
