"""Finds contracts, and builds or refreshes their databases, here or on a cluster."""
