"""Choosing, configuring, starting and checking the nodes."""
