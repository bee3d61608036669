"""The kiosk as a system service: installing, upgrading, removing and bundling it."""
