"""Records as graphs of frames, the paths and conditions over them, and their readers."""
