"""The roll history, its statistics and exports, and the page of one roll."""
