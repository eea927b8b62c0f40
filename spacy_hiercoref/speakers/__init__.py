"""Who speaks each quotation: the evidence, as tables."""
