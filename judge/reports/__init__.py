"""Results for people and for CI: terminal, JSON, JUnit and HTML. Does no arithmetic."""
