"""Previews, makes, changes and removes watches, destinations and briefings, for every front end alike."""
