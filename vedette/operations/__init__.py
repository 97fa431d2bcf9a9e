"""Everything that a person or a program can ask for. The commands and the inbox only parse and render."""
