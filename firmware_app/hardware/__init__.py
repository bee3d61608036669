"""Microphone, button, light, speaker, displays and clock, each with a simulated twin."""
