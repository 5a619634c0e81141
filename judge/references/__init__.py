"""From a reference and an input to the answer and its ranges."""
