"""A user's predictions file to columns, or a clear error."""
