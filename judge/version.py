"""The release number."""

VERSION = __version__ = "0.1.0"
