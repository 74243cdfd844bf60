"""Helpers for the course "How good is the model?"."""

from howgood._errors import InputError

__all__ = ["InputError"]
