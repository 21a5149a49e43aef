"""What the probe can tell from the learner's cells, code and errors, knowing no right answer."""
