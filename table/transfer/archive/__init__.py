"""A whole campaign as a zip: exporting it, and importing it as a new campaign."""
