"""The control socket, by which commands and the panel reach a running kiosk."""
