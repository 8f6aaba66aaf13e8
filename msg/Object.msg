string id                       # unique across restarts and cameras
geometry_msgs/Pose pose         # the box's centre in `ObjectArray.pose_frame`; its z axis is the table's normal
geometry_msgs/Vector3 size      # the box's sides in metres
sensor_msgs/RegionOfInterest roi
uint8[] mask                    # the region's pixels in this frame, row by row, eight to a byte, high bit first
bool still
uint32 placements               # times that it was seen to be put down; 0 if it was always there
uint32 view_number              # goes up whenever `view` is replaced
View view                       # the latest clear view
