"""`corso aggiorna`: taking a newer copy of the course, and keeping one's own work."""
