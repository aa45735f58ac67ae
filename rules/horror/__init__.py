"""A Lite Game of Horror: a d6 and an attribute, against a world that costs Wounds and Sanity."""
