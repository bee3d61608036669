"""Words as data: normalising, phonemes and phrasings."""
