"""The models behind the parser, role, coreference and entity stages."""
