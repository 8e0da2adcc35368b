"""`workspace/executeCommand`. Each function is the command of the same name, and takes one object."""
