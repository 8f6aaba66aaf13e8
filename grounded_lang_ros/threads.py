"""The thread pools of the numerical libraries."""

import os

POOL_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OPENCV_FOR_THREADS_NUM")


def use_one_thread(force: bool = False) -> None:
    """The nodes share few cores, and on matrices this small a thread pool costs more than it gives.

    Call this before NumPy is imported, and only from a program's entry point: child processes inherit it.
    Without `force`, a number that the user has set stays.
    """
    os.environ.update({name: "1" for name in POOL_VARIABLES if force or name not in os.environ})
