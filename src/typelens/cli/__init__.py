"""The `typelens` command. A subcommand imports its libraries only when it runs, which keeps --help quick."""

import io
import logging
import sys
from collections.abc import Sequence
from importlib import import_module

from typelens.cli.parser import build_parser
from typelens.errors import InputError


def main(argv: Sequence[str] | None = None) -> int:
    parser = build_parser()
    arguments, others = parser.parse_known_args(argv)
    if others and arguments.command != "run":
        parser.error(f"unrecognised arguments: {' '.join(others)}")
    arguments.others = others
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack the characters of a name
        sys.stdout.reconfigure(errors="backslashreplace")
    logging.basicConfig(format="typelens: %(message)s")
    try:
        return import_module(f"typelens.cli.{arguments.command}").main(arguments) or 0
    except BrokenPipeError:  # as in `typelens fonts DIR | head`
        return 141
    except (InputError, OSError) as error:
        print(f"typelens: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
