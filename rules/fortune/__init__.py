"""Winds of Fortune: three dice, read high, middle or low as a character's luck stands."""
