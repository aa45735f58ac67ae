"""Characters, their sheets, and each game's forms."""
