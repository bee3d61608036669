"""One module for each kind of display. `hardware.display` chooses among them."""
