"""What every figure shares: the style, the look of each class, `Picture`, a threshold's gain."""
