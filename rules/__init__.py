"""The games, their dice and their odds, as pure Python."""
