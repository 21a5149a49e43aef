"""The marking page: one question at a time, over the whole class."""
