"""Save a model to one file, and load it without running anything that the file holds."""

from figlang.persistence._archive import MAX_MODEL_SIZE, load, save

__all__ = ["MAX_MODEL_SIZE", "load", "save"]
