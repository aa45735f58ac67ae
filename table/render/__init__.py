"""Rendering the live parts of a page: its regions, and the entries of its log.

`regions` declares what a region is, and `play_regions` and `campaign_regions` declare each one.
`inputs` are the values that a region can depend on. `renderer` renders a region when its inputs
differ from those in the fragment `cache`.
"""
