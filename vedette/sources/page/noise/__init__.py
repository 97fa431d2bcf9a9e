"""Tells what changes on a page without meaning anything."""
