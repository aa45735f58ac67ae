"""Play itself: making moves, and showing them on every screen."""
