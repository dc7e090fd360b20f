import sys

from shuddho.cli import main

sys.exit(main())
