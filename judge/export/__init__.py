"""Packages for other judges. docs/export.md describes them."""
