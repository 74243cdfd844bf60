"""Run notebooks through nbval, and catch what it misses."""
