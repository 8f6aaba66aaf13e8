"""A camera that looks at a simulated table."""
