"""Keeping an earlier report touches nothing of the user's, whatever goes wrong on the way."""

import errno
import itertools
import json
import os
import shutil
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from casino_sim import CasinoSimError
from casino_sim.report.folder import Draft
from casino_sim.report.manifest import MANIFEST, Manifest
from tests.helpers import SMALL, contents

pytestmark = pytest.mark.usefixtures("no_charts", "folder")
on_posix = pytest.mark.skipif(os.name != "posix", reason="it needs links, modes or fork")

TWEAK = "small.yaml --set payouts.per_card=6"
OLD = {"a": b"old", "sub/b": b"old", "stale": b"old", "same": b"same"}
NEW = {"a": b"new", "sub/b": b"new", "fresh": b"new", "same": b"same"}
THEIRS = {"notes.txt": b"mine", "sub/notes.txt": b"mine too"}
FOLDER = Path("reports/s")


def publish(files, keeps_earlier=True):
    with Draft(FOLDER, "run", files, keeps_earlier=keeps_earlier) as draft:
        for name, content in files.items():
            draft.append(name, content)
        draft.commit()


def start_with(files):
    shutil.rmtree("reports", ignore_errors=True)
    if files:
        publish(files)
    (FOLDER / "sub").mkdir(parents=True, exist_ok=True)
    for name, content in THEIRS.items():
        (FOLDER / name).write_bytes(content)


def report_in(folder):
    """The files that the manifest vouches for, which must be all that it lists."""
    manifest = Manifest(Path(folder))
    assert all(map(manifest.is_intact, manifest.names))
    return {name: manifest.read(name) for name in manifest.names}


def test_a_users_file_among_the_copies_of_plugins_stays(run, folder):
    tweak = "small.yaml"
    for kind, moves in (("tourist", 0), ("regular", 5)):
        (folder / kind).mkdir()
        choice = f"moves[0] if view.moves_made < {moves} else 'resign'"
        (folder / kind / "p.py").write_text(f"def play(view, moves):\n    return {choice}")
        tweak += f" --set gamblers.{kind}.strategy={kind}/p.py:play"
    run(tweak)
    run(f"{tweak} --seed 2")
    theirs = folder / "reports/small/plugins-2/notes.txt"
    theirs.write_text("mine")
    inode = theirs.stat().st_ino
    for line in (f"{tweak} --seed 2", "small.yaml"):
        run(line)
        assert (theirs.read_text(), theirs.stat().st_ino) == ("mine", inode)
    assert list(folder.rglob("notes.txt")) == [theirs]
    assert (folder / "reports/earlier/small-2/plugins-2/p.py").exists()


@on_posix
def test_a_private_folder_stays_private_and_so_is_its_copy(run, folder):
    run("small.yaml")
    Path("reports/small").chmod(0o700)
    before = Path("reports/small").stat().st_ino
    run(TWEAK)
    assert Path("reports/small").stat().st_ino == before
    for path in ("reports/small", "reports/earlier/small-1"):
        assert stat.S_IMODE(Path(path).stat().st_mode) == 0o700


@on_posix
@pytest.mark.parametrize("link", ["reports/small", "reports/earlier"])
def test_either_folder_may_be_a_link_to_another_disk(run, folder, link):
    other_disk = "/dev/shm" if Path("/dev/shm").is_dir() else None
    with tempfile.TemporaryDirectory(dir=other_disk) as target:
        Path("reports").mkdir()
        Path(link).symlink_to(target)
        run("small.yaml")
        first = contents("reports/small/")
        assert "reports/earlier/small-1" in run(TWEAK).out
        assert contents("reports/earlier/small-1") == first
        assert Path(link).readlink() == Path(target)
        assert any(Path(target).iterdir())


def test_a_file_in_the_way_of_the_copy_is_named_before_the_work(cli, run, folder, monkeypatch):
    run("small.yaml")
    Path("reports/earlier").write_text("mine")
    before = contents(folder)
    monkeypatch.setattr("casino_sim.studies.run.run_seasons", lambda *_: pytest.fail("it began"))
    result = cli(f"run {TWEAK}")
    assert result.status == 2
    assert f"cannot write to {Path('reports/earlier')}: a file is in the way" in result.err
    assert contents(folder) == before


@pytest.mark.parametrize(("held", "status"), [("nights.csv", 2), ("notes.txt", 0)])
def test_only_a_file_of_ours_that_is_held_open_stops_a_run(cli, run, monkeypatch, held, status):
    """Windows will not move a file that a spreadsheet has open, nor a folder that holds one."""
    run("small.yaml")
    Path("reports/small/notes.txt").write_text("mine")
    replace = Path.replace

    def as_on_windows(source, target):
        if Path("reports/small", held).is_relative_to(source):
            raise PermissionError(errno.EACCES, "It is being used by another process")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    result = cli(f"run {TWEAK} --jobs 1")
    assert result.status == status
    assert (f"{held}: It is being used" in result.err) == bool(status)


@pytest.mark.parametrize("options", ["--json", "--json --ledger"])
def test_figures_that_cannot_be_written_are_still_printed(cli, run, folder, monkeypatch, options):
    expected = run(f"{TWEAK} --json --out elsewhere").json
    run("small.yaml")
    before = contents(folder)
    opened = Path.open

    def on_a_full_disk(path, mode="r", *more, **named):
        if mode == "ab":
            raise OSError(errno.ENOSPC, "No space left on device")
        return opened(path, mode, *more, **named)

    monkeypatch.setattr(Path, "open", on_a_full_disk)
    result = cli(f"run {TWEAK} {options} --jobs 1")
    assert result.status == 1
    assert "No space left on device" in result.err
    assert json.loads(result.out)["accounts"] == expected["accounts"]
    assert contents(folder) == before


@pytest.mark.parametrize("other", ["Café", "cafe\N{COMBINING ACUTE ACCENT}"])
def test_names_that_some_disks_confuse_share_one_run_of_numbers(run, other):
    for name in ("café", other):
        Path(f"{name}.yaml").write_text(SMALL)
        run(f"{name}.yaml")
        run(f"{name}.yaml --seed 2")
    numbers = [path.name.rpartition("-")[2] for path in Path("reports/earlier").iterdir()]
    assert len(numbers) == len(set(numbers)) >= 2


# Python announces each call that changes the disk, so a test can stop the process at any of them.
AT_EACH_STEP = """
import errno, os, sys
from tests.acceptance.test_keeping import NEW, publish
from casino_sim import CasinoSimError

CHANGES = {"os.rename", "os.mkdir", "os.remove", "os.rmdir", "os.chmod", "os.utime"}

def attempt(left, mishap, keeps_earlier):
    def at_a_step(event, arguments):
        nonlocal left
        if event in CHANGES or (event == "open" and arguments[2] & os.O_WRONLY):
            left -= 1
            if not left and mishap == "kill":
                os._exit(9)
            if not left and event not in ("os.remove", "os.rmdir"):
                raise OSError(errno.ENOSPC, "No space left on device")

    sys.addaudithook(at_a_step)
    try:
        publish(NEW, keeps_earlier)
    except CasinoSimError:
        return 1
    return 0 if left > 0 else 2

for line in sys.stdin:
    step, mishap, keeps_earlier = line.split()
    if not os.fork():
        os._exit(attempt(int(step), mishap, keeps_earlier == "True"))
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""


@on_posix
@pytest.mark.parametrize("mishap", ["kill", "full"])
def test_a_mishap_at_any_step_leaves_whole_reports_and_the_next_run_carries_on(mishap):
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "env": environment}
    with subprocess.Popen([sys.executable, "-c", AT_EACH_STEP], **pipes) as writer:
        for old, keeps_earlier in ((OLD, True), (OLD, False), ({}, True)):
            for step in itertools.count(1):
                start_with(old)
                print(step, mishap, keeps_earlier, file=writer.stdin, flush=True)
                status = int(writer.stdout.readline())
                assert THEIRS.items() <= contents(FOLDER).items()
                kept = Path("reports/earlier/s-1")
                if old and keeps_earlier:
                    assert report_in(kept if kept.exists() else FOLDER) == old
                if status == 1:
                    assert report_in(FOLDER) == old
                with Draft(FOLDER, "run", NEW, keeps_earlier=keeps_earlier):
                    assert report_in(FOLDER) in (old, NEW)
                publish(NEW, keeps_earlier)
                assert contents(FOLDER).keys() == {*NEW, *THEIRS, MANIFEST}
                assert report_in(FOLDER) == NEW
                copies = list(Path("reports/earlier").glob("*"))
                assert [report_in(x) for x in copies] == ([old] if old and keeps_earlier else [])
                if not status:
                    break
            assert step > 20


def test_a_file_that_the_user_writes_after_a_kill_is_not_overwritten(monkeypatch):
    start_with(OLD)
    with monkeypatch.context() as killed:
        killed.setattr(
            "casino_sim.report.swap._carry_out", lambda *_: shutil.copytree("reports", "left")
        )
        publish(NEW)
    shutil.rmtree("reports")
    Path("left").rename("reports")
    (FOLDER / "a").write_bytes(b"edited")
    (FOLDER / "fresh").write_bytes(b"theirs")
    with Draft(FOLDER, "run", [], keeps_earlier=True):
        assert [contents(FOLDER)[name] for name in ("a", "fresh", "sub/b")] == [
            b"edited",
            b"theirs",
            b"new",
        ]
    assert report_in("reports/earlier/s-1") == OLD


def test_a_file_of_the_users_under_one_of_our_names_is_not_replaced():
    start_with(OLD)
    (FOLDER / "fresh").write_bytes(b"theirs")
    with pytest.raises(CasinoSimError, match="holds fresh, which casino-sim did not write"):
        publish(NEW)
