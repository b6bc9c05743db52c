"""How often a method is right: splits, metrics, significance and sweeps."""
