"""A frame to the masks and boxes of the objects in it."""
