"""What the operator has added: their columns and their answers to questions."""
