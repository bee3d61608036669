"""Reads a reply to the choices that are on the screen."""
