import sys
from pathlib import Path

# The tests run the benchmarks' code. The checkout comes last, so that an installed package is still the one tested.
sys.path.append(str(Path(__file__).parent))
