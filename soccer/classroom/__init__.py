"""A class's hand-ins, the entries in them, and their supervised tournament."""
