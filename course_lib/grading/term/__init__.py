"""The whole term: one row for each person over all the exercises, and a page on the class."""
