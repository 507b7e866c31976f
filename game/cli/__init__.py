"""The `prophets` command. Each command imports what it needs only when it runs."""

import io
import os
import sys
from collections.abc import Callable, Sequence

import click

from game.cli import no_console, pack, saves, studies, tables
from game.cli.terminal import complain, drop_unwritable_output, plain
from game.signals import interrupt_when_terminal_closes
from net.errors import TableError, cause

_INTERRUPTED = 130


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="prophets-table", prog_name="prophets", message="%(prog)s %(version)s")
@click.pass_context
def prophets(context: click.Context) -> None:
    """A felt table for story games on a LAN. With no command, open the menu."""
    if context.invoked_subcommand is None:
        from game import launch

        launch.menu()


for _command in (tables.play, tables.host, tables.join, tables.tables, tables.kiosk):
    prophets.add_command(_command)
for _command in (saves.chronicle, saves.verify, studies.simulate, pack.pack):
    prophets.add_command(_command)


def main(arguments: Sequence[str] | None = None) -> int:
    """Every error is one line on standard error or, with no console, in a message box."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A title may be in any script. Windows gives a pipe or a file an old code page that has few.
            as_it_is = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if as_it_is else "utf-8", errors="replace")
    interrupt_when_terminal_closes()
    report: Callable[[str], None] = complain
    if hidden := no_console.has_no_console():
        no_console.keep_log()
        report = no_console.show_error
    try:
        # On Windows click would otherwise expand `*`, `$` and `%` in a title or a code.
        return prophets.main(arguments, "prophets", standalone_mode=False, windows_expand_args=False) or 0
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "prophets"
        report(f"{_sentence(error.format_message())} See “{command} --help”.")
        return error.exit_code
    except click.ClickException as error:
        report(error.format_message())
        return error.exit_code
    except TableError as error:
        report(
            f"{error} Pass it with --code." if error.needs_code and "wait" not in str(error) else str(error)
        )
        return 1
    except OSError as fault:
        report(f"Cannot use {fault.filename or 'the output'} ({cause(fault)}): choose another place.")
        return 1
    except click.Abort:
        return _INTERRUPTED
    except Exception as fault:
        if not hidden:
            raise
        no_console.show_error(f"A fault in the program has stopped it: {plain(repr(fault))[:300]}", fault)
        return 1
    finally:
        drop_unwritable_output()


def _sentence(text: str) -> str:
    return text if text.endswith((".", "?", "?)")) else f"{text}."
