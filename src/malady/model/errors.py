"""Every refusal. Each message names the cause and the next step, and a refused command changes nothing."""


class MaladyError(Exception):
    """Anything Malady refuses to do.

    The message suits any front end. `to_type` is the command or option that takes its next step on the command line.
    """

    def __init__(self, message: str, *, to_type: str | None = None) -> None:
        super().__init__(message)
        self.to_type = to_type


class InvalidInputError(MaladyError, ValueError):
    """Text or a number that makes no sense in any campaign."""


class LimitError(InvalidInputError):
    """Input past one of the stated limits."""


class UnknownNameError(MaladyError, LookupError):
    """A name that matches nothing."""


class AmbiguousNameError(MaladyError, LookupError):
    """A name that matches several things."""


class IllegalActionError(MaladyError):
    """Something the rules do not allow as things stand."""


class StaleError(IllegalActionError):
    """An action aimed at a check or a state that has since moved on."""


class CampaignFileError(MaladyError):
    """A campaign file that is missing, foreign, damaged or cannot be written."""
