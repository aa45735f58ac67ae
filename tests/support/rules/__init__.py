"""Campaigns in memory and random play, for tests of the rules."""
