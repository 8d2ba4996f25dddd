"""GrammarCNN (Sun et al., AAAI 2019): text to code, one grammar rule at a time."""
