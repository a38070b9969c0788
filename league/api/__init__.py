"""The REST API, version 1. It calls the same services, under the same access rules, as the pages."""
