"""What every node needs of ROS: running, parameters, waiting, queues, transport and transforms."""
