"""Text to meaning: words are tagged, the grammar groups them into phrases, and each clause becomes an act."""
