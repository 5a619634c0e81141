"""Declarations, parsing, output layout and workspaces. Knows nothing of processes."""
