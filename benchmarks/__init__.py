"""Measurements beside other programs. No test depends on their times."""
