"""What is derived from pages: their names, links and words, and finding pages by them."""
