"""Garfinkiel's experiments: small networks that map characters into a latent font space."""
