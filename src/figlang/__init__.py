"""Irony, sarcasm, metaphor, idioms, and the sentiment that a writer really means."""
