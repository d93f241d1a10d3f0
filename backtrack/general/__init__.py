"""The textbook searches for any model: bt, fc and mac. Start reading at search.py."""
