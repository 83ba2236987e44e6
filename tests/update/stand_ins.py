"""The programs of a box that a test cannot have, as scripts for its folders."""

import sys
import sysconfig

# The box's Python. Its venvs also see the folders in `apt`, as a box's see apt's packages.
PYTHON = """#!/bin/sh -e
{python} -m venv {options} "$4"
cp {apt}/apt.pth "$4"/lib/python3*/site-packages/
printf '[install]\\n{pip}' >"$4/pip.conf"
"""
REAL = {"python": sys.executable, "options": "", "pip": ""}
# With the tests' own packages, and no network. To pip, this "false" means no build isolation.
QUICK = REAL | {"options": "--without-pip", "pip": "no-index = true\nno-build-isolation = false"}
TEST_PACKAGES = sysconfig.get_path("purelib")

APT_MODULES = {
    "lgpio.py": "def __getattr__(name):\n    if name[0] == '_':\n        raise AttributeError\n"
    "    return 0\n",
    "spidev.py": "",
    # Kills the updater and all its children as it begins its PLUG-th different change.
    "plug.py": """
import os, signal, sys
CHANGES = {"os.mkdir", "os.rename", "os.symlink", "os.remove", "os.rmdir", "os.exec", "os.chown",
           "shutil.copyfile", "os.chmod", "subprocess.Popen", "open"}
def watch(event, details):
    if event not in CHANGES or event == "open" and not details[2] & (os.O_WRONLY | os.O_RDWR):
        return
    frame, lines = sys._getframe(), []
    while frame:
        if "importlib" in frame.f_code.co_filename:
            return
        if "/companion/update/" in frame.f_code.co_filename:
            lines.append(f"{frame.f_code.co_name}:{frame.f_lineno}")
        frame = frame.f_back
    if lines and (step := f"{event} in {' '.join(lines)}") not in seen:
        seen.append(step)
        os.environ["STEPS"] = "|".join(seen)
        if len(seen) == int(os.environ["PLUG"]):
            print("Unplugged at", step, flush=True)
            os.killpg(0, signal.SIGKILL)
if "PLUG" in os.environ and "companion.update" in sys.orig_argv:
    seen = [step for step in os.environ.get("STEPS", "").split("|") if step]
    sys.addaudithook(watch)
""",
}

# Starts a unit as Type=notify has it, on a free port, runs its ExecStartPost=, and stops it again.
# PROFILES_PORT stands for the profile's port, which a test may not take.
SYSTEMCTL = f"""#!{sys.executable} -IS
import os, pathlib, select, socket, subprocess, sys
root = pathlib.Path(__file__).parents[2]
if sys.argv[1] == "start":
    lines = (root / "run/systemd/system" / sys.argv[2]).read_text().splitlines()
    said = lambda name: [line.partition("=")[2] for line in lines if line.startswith(name + "=")]
    settings = dict(one.split("=") for line in said("Environment") for one in line.split())
    if settings["CUCCU_CONFIG"].startswith("/etc/"):  # an earlier release's trial
        settings["CUCCU_CONFIG"] = f"{{root}}{{settings['CUCCU_CONFIG']}}"
    assert pathlib.Path(settings["CUCCU_DATA_DIR"]).is_relative_to(root)
    line = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    line.bind(f"\\0cuccu-test-{{os.getpid()}}")
    settings["NOTIFY_SOCKET"] = f"@cuccu-test-{{os.getpid()}}"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = lambda name: said(name)[-1].replace("--port 80", f"--port {{port}}").split()
    start = command("ExecStart")
    if "--bind" not in start:  # a start for real, or 0.2.0's trial
        start += ["--bind", "127.0.0.1", "--port", os.environ.get("PROFILES_PORT", "0")]
    daemon = subprocess.Popen(start, env=os.environ | settings, stdout=subprocess.DEVNULL)
    while not (select.select([line], [], [], 0.1)[0] and b"READY=1" in line.recv(999)):
        if daemon.poll() is not None:
            sys.exit(1)
    status = 0
    if said("ExecStartPost"):
        status = subprocess.call(command("ExecStartPost"), env=os.environ | settings)
    daemon.terminate()
    daemon.wait()
    sys.exit(status)
"""

# A stick is the folder `stick`, if there is one. The card's own partitions are listed too.
LSBLK = """#!/bin/sh
echo '/dev/mmcblk0p1 block:mmc:mmc_host:platform vfat /boot/firmware'
[ ! -d "$(dirname "$0")/../../stick" ] || echo '/dev/sda1 block:scsi:usb:platform exfat '
"""
MOUNT = """#!/bin/sh
[ "$3" = /dev/sda1 ] && cp -r "$(dirname "$0")/../../stick/." "$4"
"""
