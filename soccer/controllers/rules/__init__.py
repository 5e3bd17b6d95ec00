"""GARule sets: their file format, matcher, genome and wording."""
