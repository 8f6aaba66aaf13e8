string object_id
float32 probability
geometry_msgs/PoseStamped pose   # of the box's centre
geometry_msgs/Vector3 size       # the box's sides in metres
