"""A package, so that it outranks an installed one of this name, which transformers brings."""
