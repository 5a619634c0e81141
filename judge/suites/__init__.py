"""Stored cases: suites with their manifests, bare folders and packages."""
