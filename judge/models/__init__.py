"""Grading kernels against a model file: one with Model, get_inputs and get_init_inputs."""
