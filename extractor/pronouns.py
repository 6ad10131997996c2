"""Resolves the pronoun "it" where it is a subject and has an obvious antecedent."""

from collections.abc import Sequence

from .backends.base import Link, Mention, Parse
from .tree import NOUNS, Tree

_PRIOR = 0.7


class Pronouns:
    """ "It" is the latest subject of this sentence or of the one before."""

    name = "rules"

    def resolve(self, parses: Sequence[Parse]) -> list[Link]:
        links = []
        latest: tuple[int, int] | None = None
        latest_position = 0
        for index, parse in enumerate(parses):
            if parse.position > latest_position + 1:
                latest = None
            for token in [token for token, dep in enumerate(parse.deps) if dep.startswith("nsubj")]:
                if parse.pos[token] in NOUNS:
                    latest, latest_position = (index, token), parse.position
                elif parse.lemmas[token] == "it" and latest and not _is_empty(Tree(parse), token):
                    first = Tree(parses[latest[0]]).extent(latest[1])[0]
                    antecedent = Mention(latest[0], first, latest[1] + 1)
                    links.append(Link(Mention(index, token, token + 1), antecedent, _PRIOR))
                    latest_position = parse.position
        return links


def _is_empty(tree: Tree, token: int) -> bool:
    """In "it is agreed that ..." the pronoun refers to nothing."""
    return tree.child(tree.heads[token], "ccomp", "csubj") is not None
