"""Turns a file into facts about its English."""
