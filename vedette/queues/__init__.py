"""How a stage works through its queue: worker pools and cooldowns. Leases are in `db`."""
