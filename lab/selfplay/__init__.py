"""The computer against itself. It needs no Django, and a seed settles every die."""
