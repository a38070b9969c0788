import pytest
from django.core.management import CommandError, call_command

from benchmarks._load import Load, read_report

REPORT = """Running 2s test @ http://127.0.0.1:8000/
  1 threads and 16 connections
  5000 requests in 2.00s, 1.20MB read
  Socket errors: connect 1, read 2, write 3, timeout 4
  Non-2xx or 3xx responses: 50
Requests/sec:   2500.25
"""


def test_every_kind_of_error_that_wrk_reports_is_counted():
    assert read_report(REPORT) == Load(requests=5000, per_second=2500.25, errors=60)


@pytest.mark.slow
def test_a_benchmark_never_runs_on_real_data(db):
    with pytest.raises(CommandError, match="scratch data"):
        call_command("bench", "web")
