# The objects of one frame, with their words.
std_msgs/Header header   # the colour image's stamp and frame
string source            # the capture node's full name
string pose_frame
uint32 width             # of the colour image
uint32 height
string this_id           # what "this" would mean now; empty if unclear
uint64 revision          # changes whenever the memory does
Detection[] detections
