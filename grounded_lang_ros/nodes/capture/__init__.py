"""The capture node: frames in, tracked objects out."""
