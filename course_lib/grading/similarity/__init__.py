"""Signs of copying, for the class page alone. They are worked out afresh and never stored."""
