"""The pages of the installation's owner: how it is, its backups, and handing it over."""
