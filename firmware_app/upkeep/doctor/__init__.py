"""Tests each part of a kiosk, and says what to do about any that fails."""
