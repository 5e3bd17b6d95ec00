"""Series, tournaments and their ratings; a class's hand-ins and their supervisor."""
