"""The compiled loops. Each releases the GIL and keeps no state between calls."""
