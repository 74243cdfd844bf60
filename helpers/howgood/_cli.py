"""The command line: arguments, messages and exit codes. Heavy imports wait for their command."""

import io
import sys
from pathlib import Path
from typing import Any

import click

from howgood import _paths, _workspace
from howgood._errors import InputError
from howgood._report_command import report
from howgood._words import counted, printable

_PATH = click.Path(path_type=Path)


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # For consoles that lack a glyph.
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (InputError, OSError) as error:
            raise _BadInput(printable(str(error))) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="howgood")
def main() -> None:
    """How good is the model? A course on judging a classifier.

    Exit codes: 0 fine, 1 a check or a gate failed, 2 bad input or usage.
    """


main.add_command(report)


@main.command()
@click.argument("folder", type=_PATH, default="my-course")
@click.option("--no-launch", is_flag=True, help="Copy the lessons, and do not open JupyterLab.")
@click.option("--solutions", is_flag=True, help="Add solved notebooks, in FOLDER/solutions.")
@click.option("--fresh", type=int, metavar="LESSON", help="Add a clean copy of this lesson.")
def start(folder: Path, no_launch: bool, solutions: bool, fresh: int | None) -> None:
    """Copy the lessons to FOLDER (my-course) and open JupyterLab.

    Notebooks that are already there are never overwritten.
    """
    original = None if fresh is None else _workspace.lesson(fresh)
    added = _workspace.copy_lessons(folder)
    kept = len(_workspace.bundled()) - len(added)
    click.echo(f"Copied {counted(len(added), 'notebook')} to {folder}.")
    if kept:
        click.echo(f"Kept your own copy of {counted(kept, 'notebook')}.")
    first = folder / _workspace.bundled()[0].name
    if solutions:
        from howgood._solutions import solved

        _workspace.copy_lessons(folder / "solutions", solved)
        click.echo(f"The solved notebooks are in {folder / 'solutions'}.")
    if original:
        first = _workspace.copy_afresh(original, folder)
        click.echo(f"The clean copy is {first}.")
    if not no_launch:
        click.echo("Opening JupyterLab. To stop it, press Ctrl+C twice.")
        sys.exit(_workspace.launch(folder, first))


@main.command()
def preflight() -> None:
    """Say whether this machine is ready, or how to mend it."""
    from howgood import _preflight

    is_ready = True
    for name, problems in _preflight.run():
        is_ready = is_ready and not problems
        click.echo(f"{'FAILED' if problems else 'ok':<7}{name}")
        for problem in problems:
            click.echo(f"       {printable(problem)}")
    click.echo("You are ready." if is_ready else "Not yet. Mend that, and run this again.")
    sys.exit(0 if is_ready else 1)


@main.command()
@click.argument("paths", nargs=-1, type=_PATH, metavar="[NOTEBOOK_OR_FOLDER]...")
@click.option("--update", is_flag=True, help="Store the new outputs. For authors, never for CI.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=120,
    show_default=True,
    help="Seconds that one cell may take.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1),
    help="Notebooks to run at once.  [default: 2 for the course, 1 for paths]",
)
def check(paths: tuple[Path, ...], update: bool, timeout: float, jobs: int | None) -> None:
    """Run notebooks again, and compare their outputs and prose.

    With no path, check the bundled course.
    """
    if update and not paths:
        raise click.UsageError("--update needs the notebooks or the folder to rewrite.")
    from howgood._check.command import check as check_notebooks

    # Other people's notebooks may pass files to each other, so those run in order.
    jobs = jobs or (1 if paths else 2)
    passed = check_notebooks(paths or [_paths.NOTEBOOKS], update=update, timeout=timeout, jobs=jobs)
    sys.exit(0 if passed else 1)
