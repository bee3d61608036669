"""Time and memory, beside other recognisers."""
