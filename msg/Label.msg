string word
string kind             # color, shape, object, size or pattern
float32 probability
string language
