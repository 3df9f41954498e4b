"""`python -m igendsl`."""

from igendsl.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
