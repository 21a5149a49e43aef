"""What students must not get: solutions, marking guides and private questions."""
