"""The built-in model, measured through the public API."""
