string object_id
geometry_msgs/Pose pose          # the box's centre in `DetectionArray.pose_frame`
geometry_msgs/Vector3 size
sensor_msgs/RegionOfInterest roi
uint16[] outline                 # x, y, x, y, ... in the colour image
Label[] labels                   # best first
string caption                   # the best colour word and the best other word: "yellow banana"
