"""`vedette check`: tries each part of a config, and changes nothing."""
