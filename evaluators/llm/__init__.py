"""The one path of every paid call: client, log, prices, budgets and batches."""
