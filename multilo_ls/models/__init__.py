"""Language models, behind one gate, and the on-device models."""
