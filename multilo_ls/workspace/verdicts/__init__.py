"""Brings a project's claims to the judge, or to the writer's model."""
