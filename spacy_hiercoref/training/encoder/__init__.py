"""Fine-tunes the encoder of the accurate weights. Nothing else in the package needs torch."""
