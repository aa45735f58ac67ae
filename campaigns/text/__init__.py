"""Processing users' text: Markdown, merging edits, and normalising for search."""
