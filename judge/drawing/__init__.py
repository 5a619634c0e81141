"""Making inputs: families, the steering of draws, and the hunt for mutants."""
