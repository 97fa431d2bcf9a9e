"""Gets a verdict for each change that passed the rules, from a model or the local judge."""
