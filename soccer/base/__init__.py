"""What every layer shares: the vocabulary, the arena, file reading and the compiler set-up."""
