#!/usr/bin/env python3
"""Six Dots' command line; an installed package calls it `sixdots`."""

from sixdots_site.cli import main

if __name__ == "__main__":
    main()
