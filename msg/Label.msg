string word
string kind             # color, shape or object
float32 probability
string language
