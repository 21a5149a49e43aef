"""A lesson as slides: `entries` or `outline` choose them, `deck` orders them, `page` writes."""
