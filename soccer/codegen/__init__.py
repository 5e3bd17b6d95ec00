"""Kernels in other languages: `front` types them as a `tree`, and each back end writes that out."""
