"""The files that make Pitwall a service."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

USER = "pitwall"
_WRITTEN_BY = "# Written by `pitwall set_up_server`, which replaces it each time."


@dataclass(frozen=True)
class ServerFiles:
    domain: str
    port: int
    program: Sequence[str]  # the words that run `pitwall`
    root: Path

    @property
    def home(self) -> Path:
        return self.root / "var/lib/pitwall"

    @property
    def environment_path(self) -> Path:
        return self.root / "etc/pitwall/environment"

    @property
    def unit_path(self) -> Path:
        return self.root / "etc/systemd/system/pitwall.service"

    @property
    def command_path(self) -> Path:
        return self.root / "usr/local/bin/pitwall-server"

    @property
    def site_path(self) -> Path:
        return self.root / "etc/caddy/pitwall.caddy"

    @property
    def caddyfile_path(self) -> Path:
        return self.root / "etc/caddy/Caddyfile"

    def environment(self, before: str) -> str:
        """Keeps whatever the organiser has added, and sets the address."""
        lines = [line for line in before.splitlines() if not line.startswith("PITWALL_URL=")] or [
            "# Pitwall's settings, as NAME='value'. After a change: systemctl restart pitwall",
            f"PITWALL_HOME={shlex.quote(str(self.home))}",
        ]
        return "\n".join([*lines, f"PITWALL_URL=https://{self.domain}", ""])

    def unit(self) -> str:
        start = " ".join(map(_for_systemd, [*self.program, "up", "--host", "127.0.0.1", "--port", str(self.port)]))
        return f"""{_WRITTEN_BY}
[Unit]
Description=Pitwall
After=network.target postgresql.service redis-server.service
StartLimitIntervalSec=0

[Service]
User={USER}
EnvironmentFile={self.environment_path}
# The service may not write bytecode beside the program.
CacheDirectory=pitwall
Environment=PYTHONPYCACHEPREFIX=/var/cache/pitwall PYTHONUNBUFFERED=1
ExecStart={start}
Restart=always
RestartSec=5
KillMode=mixed
NoNewPrivileges=yes
PrivateTmp=yes
ProtectSystem=full

[Install]
WantedBy=multi-user.target
"""

    def command(self) -> str:
        return f"""#!/bin/sh
{_WRITTEN_BY}
# Runs a Pitwall command as the service's user, with its settings and in its data directory.
set -ae
[ "$(id -u)" = 0 ] || {{ echo "Put sudo before it." >&2; exit 1; }}
. {shlex.quote(str(self.environment_path))}
cd "$PITWALL_HOME"
exec runuser -u {USER} -- {shlex.join(self.program)} "$@"
"""

    def site(self) -> str:
        """Caddy gets the certificate, redirects HTTP, and replaces any X-Forwarded header that a visitor sends."""
        return f"{_WRITTEN_BY}\n{self.domain} {{\n\treverse_proxy 127.0.0.1:{self.port}\n}}\n"

    def caddyfile(self, before: str) -> str:
        """Keeps the server's other sites."""
        line = f"import {self.site_path.name}"
        return before if line in before.splitlines() else f"{before.rstrip()}\n\n{line}\n".lstrip()


def _for_systemd(word: str) -> str:
    escaped = word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%").replace("$", "$$")
    return f'"{escaped}"'
