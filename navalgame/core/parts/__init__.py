"""The parts of a rule set. Each is a frozen value that owns its rule's numbers, and everything else asks it.

A field that has an option's key for its name is set by that option (`rulesets/options.py`).
"""
