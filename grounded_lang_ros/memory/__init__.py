"""What was seen and said, on disk."""
