"""The models behind the parsing stages. Each is imported only when the options choose it."""

from ..options import Options
from .base import Parser, Recogniser, Resolver, RoleLabeller


def load_parser(options: Options) -> Parser:
    from .spacy_parser import SpacyParser

    return SpacyParser(options.parser_model or options.model, gpu=options.gpu)


def load_labeller(options: Options) -> RoleLabeller:
    from ..roles import DependencyRoles

    return DependencyRoles()


def load_resolver(options: Options) -> Resolver:
    from ..pronouns import Pronouns

    return Pronouns()


def load_recogniser(options: Options) -> Recogniser | None:
    """None where the grammar alone finds numbers and names."""
    if options.ner == "spacy":
        from .spacy_parser import SpacyRecogniser

        return SpacyRecogniser(options.ner_model or options.model, gpu=options.gpu)
    return None
