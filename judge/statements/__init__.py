"""Reading a statement as it was pasted or saved: its samples, its bounds and its tolerance."""
