"""A camera's messages to frames, whether they come live or from a bag."""
