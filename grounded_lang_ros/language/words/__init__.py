"""Forms to a vocabulary, and descriptions to a table of how often each word was said."""
