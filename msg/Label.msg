string word
string kind             # color, shape, object, size or pattern
float32 probability
string language
bool general            # from the prior's general knowledge, and not from teaching
