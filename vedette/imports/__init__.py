"""History from before Vedette: dated snapshots are replayed apart, and then fitted into the mirror."""
