# What is on the table in one frame.
std_msgs/Header header   # the colour image's stamp and frame
string source            # the capture node's full name
string pose_frame        # the camera's frame, or `target_frame` where that is set
float64[] camera_to_frame # a 4x4, row by row, from the camera's optical frame to `pose_frame`; empty if they are one
uint32 width             # of the colour image
uint32 height
Status status            # unless it is OK, there are no objects, and this says why
Object[] objects
uint32 hand              # counts the times that a hand has come into view; 0 while none is there
string hand_object_id    # what it holds, touches or points at
