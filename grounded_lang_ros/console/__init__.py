"""The teaching page: a client of the public ROS interface, with no learning logic of its own."""
