#!/usr/bin/env python
"""Runs a Pitwall command with the Python that started it. `./pitwall` installs the requirements first."""

from config.cli import main

if __name__ == "__main__":
    main()
