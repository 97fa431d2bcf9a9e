"""What every other package shares: the values, errors, time, text, secrets and logs."""
