# How a request went. Unless the code is OK, the message names the cause and says what to do.
uint8 OK=0
uint8 NO_CAMERA=1          # no usable frame has arrived
uint8 NO_TABLE=2
uint8 NO_OBJECT=3
uint8 AMBIGUOUS=4          # several objects or cameras, and no way to tell which
uint8 STALE_FRAME=5
uint8 EMPTY_SENTENCE=6
uint8 BAD_REQUEST=7
uint8 NOT_A_DESCRIPTION=8  # a question or small talk was sent to `describe`
uint8 LEARNING_OFF=9
uint8 MEMORY_ERROR=10      # nothing was stored
uint8 UNAVAILABLE=11       # another node is absent or slow
uint8 INTERNAL_ERROR=12
uint8 STILL_LOOKING=13     # the prior has not got to some new objects yet: ask again
uint8 IN_HAND=14           # a hand is in view, and what it shows cannot be made out

uint8 code
string message
