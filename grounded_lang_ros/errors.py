"""One error type for each layer. Every message names the cause and says what to do."""


class GroundedLangError(Exception):
    """Base of every error that is the input's fault, not the program's."""


class SettingError(GroundedLangError, ValueError):
    """A setting or argument is unknown or out of range, or needs an extra that is not installed."""


class FrameError(GroundedLangError, ValueError):
    """An image, a view or a camera model cannot be used."""


class NoTableError(FrameError):
    """A frame shows no surface for things to stand on."""


class SentenceError(GroundedLangError, ValueError):
    """A sentence is empty, too long, or in a language that has no data file."""


class MemoryFileError(GroundedLangError):
    """The memory file cannot be opened or written. It is left as it was."""


class SourceError(GroundedLangError):
    """A bag, data set, description file or point cloud cannot be read."""
