# Sent once a second, frames or no frames, so that silence can be explained.
string source   # the capture node's full name
Status status
