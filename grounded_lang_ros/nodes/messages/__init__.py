"""The core's types, to and from ROS messages."""
