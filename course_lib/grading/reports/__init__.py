"""What a teacher gets: marks, the platforms' files, and pages. They read only the store."""
