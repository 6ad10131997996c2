"""The errors that contractdb raises on purpose. Each message names the cause and any remedy."""


class ContractDBError(Exception):
    """The base of every error that a user can act on."""


class InputError(ContractDBError):
    """A contract, database or label file cannot be used. The rest of a batch is still done."""


class UsageError(ContractDBError):
    """A call is wrong in itself: an unknown question, a malformed value, options that clash."""


class ModelError(ContractDBError):
    """A model or back end is missing, cannot be fetched, or failed."""
