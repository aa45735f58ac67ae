"""Rendering the live parts of a page: its `regions`, and the `entries` of its log.

Regions take their inputs from `sources`. `renderer` renders one when its inputs differ from those
in the fragment `cache`.
"""
