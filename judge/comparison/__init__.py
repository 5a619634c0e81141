"""An output against the accepted range. Knows nothing of terminals."""
