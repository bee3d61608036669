"""Microphone, button, display and clock, each with a simulated twin."""
