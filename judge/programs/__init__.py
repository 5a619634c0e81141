"""Ordinary programs as references and generators: running them, and making ranges of their traced runs."""
