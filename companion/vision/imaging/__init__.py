"""What every reader does with pixels: pyramids, masks, steadying, the view from above, networks."""
