import sys

from typelens.cli import main

sys.exit(main())
