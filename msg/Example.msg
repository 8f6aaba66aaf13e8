string object_id
bool positive
float32 weight
string reason
