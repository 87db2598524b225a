import logging
from argparse import Namespace
from functools import partial
from pathlib import Path

from joblib import cpu_count

from typelens.atomic import atomic
from typelens.complete.assembly import is_completed
from typelens.complete.model import completer_at
from typelens.complete.pipeline import complete_font
from typelens.complete.specimen import specimen_of
from typelens.errors import InputError
from typelens.export import export_picture, printable
from typelens.fonts.isolation import map_apart

log = logging.getLogger(__name__)


def main(arguments: Namespace) -> int:
    """Every font that can be completed is; the exit status is 1 if any could not."""
    _check(arguments.fonts, arguments.out)
    if arguments.family is not None and not arguments.family.strip():
        raise InputError("--family is empty")
    completer_at(arguments.completer)
    work, status = partial(_complete, arguments.completer, arguments.family, arguments.out), 0
    for name, result in zip(arguments.fonts, map_apart(work, arguments.fonts, cpu_count()), strict=True):
        if isinstance(result, str):
            print(printable(result))
        else:
            log.error("%s", printable(f"{name}: {result or 'it crashes FreeType'}"))
            status = 1
    return status


def _outputs(source: Path, out: Path) -> tuple[Path, Path]:
    stem = source.resolve().name if source.is_dir() else source.stem
    return out / f"{stem}.ttf", out / f"{stem}.specimen.png"


def _check(names: list[str], out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise InputError(f"--out must be a folder, and {out} is a file")
    sources = [Path(name) for name in names]
    inputs = {(stat.st_dev, stat.st_ino) for stat in (path.stat() for path in sources if path.exists())}
    taken: dict[str, Path] = {}
    for source in sources:
        font, _ = _outputs(source, out)
        if font.exists() and (font.stat().st_dev, font.stat().st_ino) in inputs:
            raise InputError(f"{font} is one of the inputs: choose another --out")
        if font.exists() and not is_completed(font):
            raise InputError(f"{font} is there already, and was not written by typelens: choose another --out")
        if (twin := taken.setdefault(font.name.casefold(), source)) != source:
            raise InputError(f"{twin} and {source} would both become {font}: complete them in separate calls")


def _complete(completer: Path, family: str | None, out: Path, name: str) -> str | InputError:
    try:
        completed = complete_font(completer_at(completer), Path(name), family)
    except InputError as error:
        return error
    font, specimen = _outputs(Path(name), out)
    with atomic(font) as scratch:
        scratch.write_bytes(completed.data)
    export_picture(specimen_of(completed), specimen)
    doubts = f"; look closely at {completed.doubtful}" if completed.doubtful else ""
    return f"{font}: {completed.name}, generated {completed.generated or 'nothing: it has every capital'}{doubts}"
