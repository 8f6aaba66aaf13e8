string word             # the form that people used most
string language
string kind             # color, shape, object, size, pattern, or none where nothing visible predicts it
float32 reliability     # 0 to 1
uint32 mentions
uint32 positives        # objects
uint32 negatives
string[] links          # the same word in other languages
bool kind_is_guess      # its examples are too few, or too alike, to show its kind
