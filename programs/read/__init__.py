"""How a program's answer is read. Nothing here knows whether it is right."""
