"""What the button, the wake phrase and silence do: the state machine and its helpers."""
