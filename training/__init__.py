"""Recipes for the models that ship with figlang."""
