"""The network of the accurate weights: a fine-tuned transformer, and the small layers that judge mentions and pairs."""
