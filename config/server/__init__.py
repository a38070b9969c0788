"""Setting Pitwall up on a Linux server, as a systemd service behind Caddy."""
