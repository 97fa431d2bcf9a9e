"""Members' watches, destinations and briefings, which are rows in the database."""
