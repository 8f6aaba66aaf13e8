"""The `grounded-lang` command."""
