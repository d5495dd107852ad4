"""The command that the wheel installs behaves as the binary does."""

import os
import signal
import subprocess
import sys

import pytest

import pegsolve


def test_each_outcome_has_its_exit_status(command):
    asked = [["lamp"], ["--target=45"], ["--no-such-option"], ["--board=9x9", "--shortest", "--time-limit=0"]]
    assert [command.run("solve", *arguments).returncode for arguments in asked] == [0, 1, 2, 3]
    assert "Usage: pegsolve solve" in command.run("solve", "--no-such-option").stderr


def test_the_module_runs_the_command_without_importing_the_rest():
    done = subprocess.run([sys.executable, "-Ximporttime", "-m", "pegsolve", "-V"], capture_output=True, check=True)
    assert done.stdout.decode().split() == ["pegsolve", pegsolve.__version__]
    assert b"pegsolve._native" in done.stderr
    assert b"numpy" not in done.stderr
    assert b"pegsolve._api" not in done.stderr


def test_a_search_does_not_import_numpy():
    program = "import sys, pegsolve; pegsolve.solve(); sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.skipif(os.name != "posix", reason="it sends signals")
@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, -signal.SIGTERM)])
def test_a_signal_ends_a_search_with_its_best_solution(command, sent, status):
    # A child inherits an ignored signal, but not a handler.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    arguments = [command.path, "solve", "--board=12x12", "--shortest", "--time-limit=60", "--memory-limit=256M"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        signal.signal(signal.SIGINT, handler)
        assert process.stderr.readline().startswith(b"best so far")
        process.send_signal(sent)
        printed, notes = process.communicate()
    assert (process.returncode, b"interrupted" in printed, b"Traceback" in notes) == (status, True, False)


def test_a_closed_pipe_ends_the_command_quietly(command):
    with subprocess.Popen([command.path, "solve", "--all"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
