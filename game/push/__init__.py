"""Web Push: it tells a browser what waits on its player while nobody is looking."""
