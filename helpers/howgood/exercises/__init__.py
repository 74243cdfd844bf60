"""Exercises and questions that check themselves: one module for each lesson."""
