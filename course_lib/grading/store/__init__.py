"""All that is kept: nbgrader's gradebook with our tables in it, its folders, and the backups."""
