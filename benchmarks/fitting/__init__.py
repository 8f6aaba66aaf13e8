"""Fits the features' maps and the default method's constants: `python -m benchmarks.fitting`."""
