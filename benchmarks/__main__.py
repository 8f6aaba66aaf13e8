"""`make bench`: score the product, and time it beside its peers. Name parts to run only those."""

import argparse
import os
import subprocess
import sys

PARTS = ("accuracy", "frames", "teaching", "services", "delivery", "prior", "commands")

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="|".join(PARTS))
failures = 0
for part in parser.parse_args().parts or PARTS:
    print(f"\n## {part} (load {os.getloadavg()[0]:.1f})\n", flush=True)
    # A process each, so that one part's imports and heap do not weigh on the next.
    failures += subprocess.run([sys.executable, "-m", f"benchmarks.{part}"]).returncode != 0
sys.exit(failures)
