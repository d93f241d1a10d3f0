"""How a program is called. Nothing here knows what an answer means."""
