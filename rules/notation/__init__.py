"""Dice as players type them, such as 4d6kh3 + 2: read, rolled, and their odds worked out."""
