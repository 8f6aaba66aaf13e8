# One block of a view's features.
string name
float32[] values
