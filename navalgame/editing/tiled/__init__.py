"""Internal. Maps drawn in the Tiled editor, as draft scenarios.

The files are read here and not by a library, because those unpack a layer of any size before it can be refused.
"""
