"""How much may wait. DDS drops what overruns a queue without a word, and by default a queue holds ten."""

from rclpy.qos import DurabilityPolicy, HistoryPolicy, QoSProfile

MAX_WAITING = 1000
# For both ends of a service, and for replies.
DEEP_QOS = QoSProfile(depth=MAX_WAITING)
# A reader that keeps all overwrites nothing itself, and is told of what its publishers had to.
SPEECH_QOS = QoSProfile(history=HistoryPolicy.KEEP_ALL)
# Only the newest reading of a clock is of use, and a learner that has just started needs it at once.
PULSE_QOS = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
