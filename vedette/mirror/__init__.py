"""Objects and their versions, and what tells a change of meaning from a change of form."""
