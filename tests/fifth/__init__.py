"""Wager, a fifth game, which shows what it takes to add one. See docs/adding-a-game.md."""
