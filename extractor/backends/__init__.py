"""The models behind the parsing stages. Each is imported only when the options choose it."""

from ..options import Options
from .base import Parser, Recogniser, Resolver, RoleLabeller
from .spacy_import import import_spacy


def load_parser(options: Options) -> Parser:
    if options.parser == "stanza":
        from .stanza_stages import StanzaParser

        return StanzaParser(options.parser_model, gpu=options.gpu)
    import_spacy()
    from .spacy_parser import SpacyParser

    return SpacyParser(options.parser_model or options.model, gpu=options.gpu)


def load_labeller(options: Options) -> RoleLabeller:
    if options.srl == "allennlp":
        from .allennlp_stages import AllenRoles

        return AllenRoles(options.srl_model, gpu=options.gpu)
    from ..roles import DependencyRoles

    return DependencyRoles()


def load_resolver(options: Options) -> Resolver:
    if options.coref == "allennlp":
        from .allennlp_stages import AllenResolver

        return AllenResolver(options.coref_model, gpu=options.gpu)
    if options.coref == "stanza":
        from .stanza_stages import StanzaResolver

        return StanzaResolver(options.coref_model, gpu=options.gpu)
    from ..pronouns import Pronouns

    return Pronouns()


def load_recogniser(options: Options) -> Recogniser | None:
    """None where the grammar alone finds numbers and names."""
    if options.ner == "spacy":
        from .spacy_parser import SpacyRecogniser

        return SpacyRecogniser(options.ner_model or options.model, gpu=options.gpu)
    if options.ner == "allennlp":
        from .allennlp_stages import AllenRecogniser

        return AllenRecogniser(options.ner_model, gpu=options.gpu)
    if options.ner == "stanza":
        from .stanza_stages import StanzaRecogniser

        return StanzaRecogniser(options.ner_model, gpu=options.gpu)
    return None
