"""The default model by name. `--help` and the parameter files need it, and should not wait for NumPy."""

DEFAULT_PRIOR_MODEL = "google/siglip2-base-patch16-224"
