"""Benchmarks. Each times its peer in the same run, on one thread."""

import os

from grounded_lang_ros.nodes.runtime.transport import keep_to_this_machine
from grounded_lang_ros.threads import use_one_thread

use_one_thread(force=True)
keep_to_this_machine()
os.environ.setdefault("ROS_DOMAIN_ID", "77")
