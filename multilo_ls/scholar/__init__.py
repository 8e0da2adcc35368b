"""Scholarly services, one file each, and safe downloads."""
