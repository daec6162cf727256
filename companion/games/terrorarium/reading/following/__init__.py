"""Following a game by what the camera sees. Pure: sights and a state in, moves and remarks out."""
