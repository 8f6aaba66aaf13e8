"""The feature sets by name. `--help` and the parameter files need these, and should not wait for NumPy."""

FEATURE_SETS = ("builtin", "hmp", "pretrained")
DEFAULT_MODEL = "facebook/dinov2-small"
