"""One web page for trying the kiosk. It is a client of the control socket, like `press`."""
