"""Luck and Instant Karma: points for good play, spent on a pool of dice and on the story."""
