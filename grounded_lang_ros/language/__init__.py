"""Sentence to intent and words."""
