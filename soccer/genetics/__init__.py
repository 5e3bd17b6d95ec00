"""The genetic algorithm behind ask and tell. It sees genes and scores, never matches."""
