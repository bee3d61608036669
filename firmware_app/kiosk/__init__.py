"""The state machine and its loop."""
