"""The course's notebooks as files: finding, generating and copying them, and reading progress."""
