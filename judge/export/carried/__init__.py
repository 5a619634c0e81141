"""Programs that are copied into packages. They need only the standard library of Python 3.9."""
