"""Where a speaker can be. The parameter files need this, and should not wait for NumPy."""

SPEAKER_PLACES = ("camera", "opposite")
