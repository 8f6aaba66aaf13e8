"""The only code that imports rclpy: it converts, calls the core and publishes."""

import os

# The nodes share few cores, and on matrices this small a thread pool costs more than it gives.
# The libraries read these when they are first imported.
for _pool in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
    os.environ.setdefault(_pool, "1")
