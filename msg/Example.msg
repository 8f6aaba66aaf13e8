string object_id    # empty for the prior's general knowledge
bool positive
float32 weight
string reason
