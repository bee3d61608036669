"""What the microphone and the speaker are built on. PortAudio runs only in child processes."""
