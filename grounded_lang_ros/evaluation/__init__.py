"""Protocols, tables and figures."""
