"""The twenty commands of MIRACL-VC1, in the data set's own order."""

WORDS = (
    "begin",
    "choose",
    "connection",
    "navigation",
    "next",
    "previous",
    "start",
    "stop",
    "hello",
    "web",
)
PHRASES = (
    "stop navigation",
    "excuse me",
    "i am sorry",
    "thank you",
    "good bye",
    "i love this game",
    "nice to meet you",
    "you are welcome",
    "how are you",
    "have a good time",
)
COMMANDS = WORDS + PHRASES
