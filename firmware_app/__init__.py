"""Guidepost: an offline voice kiosk that answers questions about a town and the world."""
