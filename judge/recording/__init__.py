"""An input as a list of draws. This runs beside a generator, on any Python from 3.9."""
