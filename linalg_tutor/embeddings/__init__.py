"""Reduce real embeddings, and measure what survives."""
