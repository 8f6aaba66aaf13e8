int64 id
string object_id
string text
string language
string speaker
builtin_interfaces/Time time
string[] struck         # forgotten words, which count as not said
