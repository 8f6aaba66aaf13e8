# One look at one object: PNG crops of one size, with no side over 224 pixels.
uint8[] color_png
uint8[] depth_png   # 16-bit millimetres, 0 for none
uint8[] mask_png
int32[2] origin     # x, y of the crops' corner in the image that `camera` describes
float64[] camera    # fx, fy, cx, cy, then the distortion in OpenCV's order
string surroundings # JSON, with those that are known of: "box" in the camera's frame, "light" and "covered"
string features_version
Feature[] features
