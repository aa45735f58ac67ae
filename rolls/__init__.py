"""The record of every roll."""
