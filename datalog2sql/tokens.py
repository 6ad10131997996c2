"""Mark the words that act as keywords where they stand, so that any word can name a relation or a column."""

from lark import Token

from .builtins import AGGREGATES

_INFIX = {name: name.upper() for name in ("lor", "lxor", "land", "bor", "bxor", "band")} | dict.fromkeys(
    ("bshl", "bshr", "bshru"), "SHIFT"
)
_QUALIFIERS = {
    *("brie", "btree", "btree_delete", "inline", "no_inline", "magic", "no_magic", "overridable"),
    *("eqrel", "input", "output", "printsize"),
}
_TERM_ENDS = {"NAME", "NUMBER", "STRING", "REGEX", "_RPAR", "_RBRACE"}
_TERM_STARTS = {"NAME", "NUMBER", "STRING", "REGEX", "_LPAR", "MINUS"}
_LITERAL_FOLLOWS = {"_IF", "_COMMA", "_SEMICOLON", "_LPAR", "_LBRACE", "NOT"}
_TARGET_ENDS = {"_COMMA", "_SEMICOLON", "_DOT", "_IF", "_RBRACE", "EQUAL", "COMPARE"}


def mark_keywords(tokens: list[Token]) -> None:
    def kind(index: int) -> str:
        return tokens[index].type if 0 <= index < len(tokens) else ""

    in_body = False
    for index, token in enumerate(tokens):
        if token.type in ("_IF", "_DOT"):
            in_body = token.type == "_IF"
        if token.type != "NAME":
            continue
        before, after = kind(index - 1), kind(index + 1)
        if token == "decl" and after == "NAME" and not in_body:
            token.type = "_DECL"
        elif token == "not" and in_body and before in _LITERAL_FOLLOWS and after in {*_TERM_STARTS, "NOT"}:
            token.type = "NOT"
        elif token in _QUALIFIERS and before in ("_RPAR", "QUALIFIER") and after != "_LPAR":
            token.type = "QUALIFIER"
        elif token in _INFIX and before in _TERM_ENDS and after in _TERM_STARTS:
            token.type = _INFIX[token] if in_body or _in_brackets(tokens, index) else "NAME"
        elif token in ("bnot", "lnot") and after in _TERM_STARTS:
            token.type = "PREFIX"
        elif token == "count" and after == "_COLON":
            token.type = "AGGREGATE" if "_LBRACE" in kind(index + 2) or kind(index + 3) == "_LPAR" else "NAME"
        elif token in AGGREGATES and after in _TERM_STARTS and _target_follows(tokens, index):
            token.type = "AGGREGATE"


def _in_brackets(tokens: list[Token], index: int) -> bool:
    """Outside a body, this tells `p(1 band 2)` from `.output p  band(1).`"""
    depth = 0
    for place in range(index - 1, -1, -1):
        depth += (tokens[place].type == "_LPAR") - (tokens[place].type == "_RPAR")
        if depth > 0 or tokens[place].type == "_DOT":
            break
    return depth > 0


def _target_follows(tokens: list[Token], index: int) -> bool:
    """Whether one term and a colon follow, as in `min (X + 1) : ...` but not in `min(X, Y)`."""
    depth = 0
    bracketed = tokens[index + 1].type == "_LPAR"
    for place in range(index + 1, len(tokens)):
        token = tokens[place]
        depth += (token.type == "_LPAR") - (token.type == "_RPAR")
        if depth < 0 or token.type == "_DOT" or (bracketed and depth == 1 and token.type == "_COMMA"):
            return False
        if depth == 0:
            bracketed = False
            if token.type == "_COLON" or token.type in _TARGET_ENDS:
                return token.type == "_COLON"
    return False
