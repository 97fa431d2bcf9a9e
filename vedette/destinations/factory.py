from vedette.destinations.base import open_destination as open_destination
