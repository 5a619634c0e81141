"""Writing a workspace: a new problem's files, and its suite."""
