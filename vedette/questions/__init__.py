"""`ask`: an agent answers a question from the stored history."""
