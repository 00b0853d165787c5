"""Questions about the directory, by chat."""
