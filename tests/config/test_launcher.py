"""The `pitwall` script, in a checkout of its own that needs no packages."""

import shutil
import subprocess
import sys

import pytest

from tests.support.servers import CHECKOUT

pytestmark = pytest.mark.slow


@pytest.fixture
def launch(tmp_path):
    shutil.copy(CHECKOUT / "pitwall", tmp_path)
    (tmp_path / "requirements.txt").touch()
    (tmp_path / "manage.py").write_text("import installed")
    installer = tmp_path / "uv"  # stands in for uv: it puts one module where the environment's Python looks
    installer.write_text(
        "#!/bin/sh\n\"$5\" -c \"import site; open(site.getsitepackages()[0] + '/installed.py', 'w')\"\n"
    )
    installer.chmod(0o755)

    def launch():
        """Whether it had to install."""
        command = [sys.executable, tmp_path / "pitwall"]
        done = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return bool(done.stderr)

    return launch


def replace_by_a_later_release(venv):
    """Leaves the environment as one made for an earlier release, whose link now leads to this one."""
    release = f"{sys.version_info.major}.{sys.version_info.minor}"
    (venv / f"lib/python{release}").rename(venv / "lib/python3.10")
    (venv / "pyvenv.cfg").write_text((venv / "pyvenv.cfg").read_text().replace(f"= {release}", "= 3.10"))


def remove(venv):
    (venv / "bin/python").unlink()
    (venv / "bin/python").symlink_to(venv / "gone")


@pytest.mark.parametrize("upgrade", [replace_by_a_later_release, remove])
def test_the_environment_is_built_again_once_after_a_python_upgrade(launch, tmp_path, upgrade):
    assert [launch(), launch()] == [True, False]
    upgrade(tmp_path / ".venv")
    assert [launch(), launch()] == [True, False]
