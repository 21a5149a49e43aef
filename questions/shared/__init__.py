"""What the questions of several exercises use."""
