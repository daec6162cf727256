"""Paper: sheets, tags, die nets, fonts and kit.json. Knows no game and no camera."""
