"""Receives webhooks."""
