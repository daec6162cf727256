"""The tests' own set-up on a fresh machine, whose programs are shell scripts that only take notes."""

import pytest

from scripts import prepare_tests

APT = """echo "apt-get $*" >> "$PATH/log"
case "$*" in *chromium*) echo > "$PATH/chromium"; /bin/chmod +x "$PATH/chromium";; esac
case "$*" in *libzbar0*) echo > "$PATH/libzbar";; esac
case "$*" in *fontconfig*) echo "#!/bin/sh" > "$PATH/fc-list"; /bin/chmod +x "$PATH/fc-list";; esac"""
INSTALL = "apt-get install -y --no-install-recommends {} libzbar0 fontconfig fonts-droid-fallback"
SUDO = {"none": None, "asks": "exit 1", "allows": '[ "$1" = -n ] || "$@"'}


@pytest.fixture
def machine(monkeypatch, tmp_path):
    def machine(user, sudo="none", has_shell=True):
        for name, script in {
            "apt-get": APT,
            "apt-cache": f"exit {int(not has_shell)}",
            "sudo": SUDO[sudo],
        }.items():
            if script:
                (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
                (tmp_path / name).chmod(0o755)
        monkeypatch.setattr(prepare_tests.os, "geteuid", lambda: user)
        return tmp_path / "log"

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(prepare_tests.sys, "platform", "linux")
    monkeypatch.delenv("CHROMIUM", raising=False)
    monkeypatch.setattr(prepare_tests, "BROWSERS", ["chromium"])
    monkeypatch.setattr(prepare_tests, "has_libzbar", (tmp_path / "libzbar").exists)
    return machine


@pytest.mark.parametrize(
    ("user", "sudo", "has_shell", "browser"),
    [(0, "none", True, "chromium-headless-shell"), (1000, "allows", False, "chromium")],
)
def test_it_installs_the_browser_libzbar_and_fonts_where_it_may(machine, user, sudo, has_shell, browser):
    log = machine(user, sudo, has_shell)
    prepare_tests.install(prepare_tests.lacking())
    update, install = log.read_text().splitlines()
    assert update == "apt-get update -qq"
    assert install.startswith(INSTALL.format(browser))
    assert prepare_tests.lacking() == []


@pytest.mark.parametrize("sudo", ["none", "asks"])
def test_elsewhere_it_names_the_one_command(machine, sudo):
    log = machine(1000, sudo)
    with pytest.raises(SystemExit, match=": sudo " + INSTALL.format("chromium-headless-shell")):
        prepare_tests.install(prepare_tests.lacking())
    assert not log.exists()
