"""`python -m toughluck`."""

from toughluck.cli import main

raise SystemExit(main())
