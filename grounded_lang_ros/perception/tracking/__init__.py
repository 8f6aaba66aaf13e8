"""The segments of one camera's frames to objects with lasting ids."""
