"""The language node: sentences in, replies out."""
