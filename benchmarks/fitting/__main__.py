"""`python -m benchmarks.fitting STEP`."""

import argparse
import importlib

STEPS = {
    "form": "learn features/form.npz from simulated things",
    "constants": "fit the default method's constants and the blocks' weights, and print them",
    "prior": "fit the prior's own constants, and print them",
    "blend": "fit how the prior is weighed against teaching, and print that",
    "calibration": "show how often answers of each probability are right, on things that nothing was fitted to",
}

parser = argparse.ArgumentParser(
    "python -m benchmarks.fitting",
    epilog="\n".join(f"{name}: {what}" for name, what in STEPS.items()),
    formatter_class=argparse.RawTextHelpFormatter,
)
parser.add_argument("step", choices=STEPS)
importlib.import_module(f".{parser.parse_args().step}", __package__).main()
