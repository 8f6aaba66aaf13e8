"""The learner node: the memory's only writer, and the robot's answers."""
